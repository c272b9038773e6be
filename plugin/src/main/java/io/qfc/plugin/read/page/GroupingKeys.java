package io.qfc.plugin.read.page;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.compute.aggregate.RowGrouper;
import io.qfc.format.scan.ScanBatch;
import io.qfc.format.schema.DataType;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.plan.PageGrouping;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.Type;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.RealType.REAL;
import static io.trino.spi.type.SmallintType.SMALLINT;
import static io.trino.spi.type.TinyintType.TINYINT;
import static java.util.Comparator.comparing;

/// Chooses the columns by which a split groups its pages.
final class GroupingKeys
{
    /// With more combinations than this in a sample, groups would be too short to be worth a page each.
    private static final int MAX_COMBINATIONS = 512;
    /// A stored number with more values than this is more likely to be summed than grouped by.
    private static final int MAX_VALUES_OF_STORED_NUMBER = 16;
    private static final int SAMPLE_ROWS = 4096;

    private GroupingKeys() {}

    /// The positions of the first known keys that are all among the columns.
    static Optional<List<Integer>> known(PageGrouping grouping, List<QfcColumnHandle> columns)
    {
        return grouping.knownKeys().stream()
                .filter(columns::containsAll)
                .findFirst()
                .map(keys -> keys.stream().map(columns::indexOf).distinct().toList());
    }

    /// Whether the columns could be those of an aggregation. All of a table's columns, as they are stored, are more likely a copy.
    static boolean mayBeAggregated(List<QfcColumnHandle> columns, TableDefinition table)
    {
        boolean isCopy = columns.size() == table.columns().size() && columns.stream().allMatch(QfcColumnHandle.Stored.class::isInstance);
        return !isCopy && !columns.isEmpty()
                && columns.stream().allMatch(column -> column instanceof QfcColumnHandle.FromFields && ValueOrder.of(TypeMapping.toStorageType(column.type())).isPresent());
    }

    /// An aggregation reads keys, which have few values, and measures, which are numbers in no order. Any other column
    /// identifies its rows, and then their order may matter to whoever reads them.
    static Optional<List<Integer>> guess(List<QfcColumnHandle> columns, ScanBatch batch)
    {
        int sampleRows = Math.min(SAMPLE_ROWS, batch.rowCount());
        List<Integer> keys = new ArrayList<>();
        long combinations = 1;
        // Numbers come last, since they may be keys but need not be.
        for (int position : IntStream.range(0, columns.size()).boxed().sorted(comparing(position -> isNumber(columns.get(position).type()))).toList()) {
            QfcColumnHandle column = columns.get(position);
            DataType type = TypeMapping.toStorageType(column.type());
            ColumnArray sample = batch.column(position).slice(0, sampleRows);
            int values = RowGrouper.distinctCount(type, sample);
            if (mayBeKey(column, values) && combinations * values <= MAX_COMBINATIONS) {
                keys.add(position);
                combinations *= values;
            }
            else if (!isNumber(column.type()) || isInOrder(ValueOrder.of(type).orElseThrow(), sample.flatten())) {
                return Optional.empty();
            }
        }
        return keys.isEmpty() ? Optional.empty() : Optional.of(keys);
    }

    private static boolean mayBeKey(QfcColumnHandle column, int values)
    {
        return !isNumber(column.type()) || column instanceof QfcColumnHandle.Computed || values <= MAX_VALUES_OF_STORED_NUMBER;
    }

    private static boolean isNumber(Type type)
    {
        return type instanceof DecimalType || List.of(TINYINT, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE).contains(type);
    }

    /// Whether nearly every step from one value to the next that differs goes the same way.
    private static boolean isInOrder(ValueOrder order, FlatArray values)
    {
        int rises = 0;
        int falls = 0;
        for (int row = 1; row < values.length(); row++) {
            int step = values.isNull(row) || values.isNull(row - 1) ? 0 : order.compare(values, row, values, row - 1);
            rises += step > 0 ? 1 : 0;
            falls += step < 0 ? 1 : 0;
        }
        return 10 * Math.min(rises, falls) < Math.max(rises, falls);
    }
}
