package io.qfc.format.scan;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.RowMask;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.ExpressionEvaluator;
import io.qfc.format.layout.LayoutReader;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;

/// Rows that passed a scan's filter, in file order. A column is fetched and decoded only when it is
/// asked for, and only for these rows. Use a batch on the scan's thread, and before taking the next,
/// or its segments may have to be fetched again.
public final class ScanBatch
{
    private final FieldReaders readers;
    private final List<Expression> columns;
    private final ExpressionEvaluator evaluator;
    private final List<Stretch> stretches;
    private final int rowCount;
    private final Map<LayoutReader, ColumnArray> decoded;
    private final ExpressionEvaluator.Batch values;

    /// @param evaluator of `columns`
    ScanBatch(FieldReaders readers, List<Expression> columns, ExpressionEvaluator evaluator, List<Stretch> stretches)
    {
        this.readers = readers;
        this.columns = columns;
        this.evaluator = evaluator;
        this.stretches = stretches;
        this.decoded = new IdentityHashMap<>(columns.size());
        int rows = 0;
        for (Stretch stretch : stretches) {
            rows += stretch.mask().count();
        }
        this.rowCount = rows;
        this.values = evaluator.startBatch(this::field, rows);
    }

    public int rowCount()
    {
        return rowCount;
    }

    public ColumnArray column(int position)
    {
        return values.evaluate(position);
    }

    /// Decodes every column.
    public RecordBatch load()
    {
        return new RecordBatch(rowCount, IntStream.range(0, columns.size()).mapToObj(this::column).toList());
    }

    /// What zone maps say about a column over these rows; exact where they fill whole zones.
    public ColumnStatistics statistics(int position)
    {
        return columns.get(position).statistics(path -> {
            LayoutReader reader = readers.get(path);
            ColumnStatistics merged = ColumnStatistics.EMPTY;
            for (Stretch stretch : stretches) {
                merged = merged.merge(reader.type(), reader.statistics(stretch.rows().start(), stretch.mask()));
            }
            return merged;
        }, rowCount);
    }

    /// The position of each row in the file.
    public long[] rowPositions()
    {
        return stretches.stream()
                .flatMapToLong(stretch -> Arrays.stream(stretch.mask().toRows()).mapToLong(row -> stretch.rows().start() + row))
                .toArray();
    }

    /// The batch of those rows that `mask`, which is not empty, selects.
    ScanBatch select(RowMask mask)
    {
        checkArgument(mask.length() == rowCount && !mask.isEmpty(), "cannot select %s from a batch of %s", mask, rowCount);
        List<Stretch> selected = new ArrayList<>();
        int offset = 0;
        for (Stretch stretch : stretches) {
            RowMask narrowed = stretch.mask().copy();
            narrowed.retainSelected(mask.slice(offset, stretch.mask().count()));
            offset += stretch.mask().count();
            if (!narrowed.isEmpty()) {
                selected.add(new Stretch(stretch.rows(), narrowed));
            }
        }
        return new ScanBatch(readers, columns, evaluator, selected);
    }

    private ColumnArray field(FieldPath path)
    {
        // A member of a struct that is returned whole is not read a second time
        for (int depth = 1; depth < path.positions().size(); depth++) {
            FieldPath struct = new FieldPath(path.positions().subList(0, depth));
            if (columns.stream().anyMatch(column -> column.fields().contains(struct))) {
                ColumnArray array = field(struct);
                for (int member : path.positions().subList(depth, path.positions().size())) {
                    array = ColumnArrays.member(array, member);
                }
                return array;
            }
        }
        LayoutReader reader = readers.get(path);
        ColumnArray array = decoded.get(reader);
        if (array == null) {
            array = stretches.size() == 1 ? stretches.getFirst().project(reader) : ColumnArrays.concat(stretches.stream().map(stretch -> stretch.project(reader)).toList());
            decoded.put(reader, array);
        }
        return array;
    }
}
