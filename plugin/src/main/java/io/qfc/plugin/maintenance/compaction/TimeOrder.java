package io.qfc.plugin.maintenance.compaction;

import com.google.common.collect.Comparators;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import io.qfc.metastore.definition.Column;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Puts files in the order in which their rows arrived. Names tell that only until a file is rewritten, so it goes by a column
/// that follows time: the time index, or else the first column in which the files do not overlap.
final class TimeOrder
{
    private TimeOrder() {}

    static List<DataFile> sort(List<DataFile> files, TableDefinition table)
    {
        List<DataFile> byAge = files.stream().sorted(Comparator.comparing(DataFile::name)).toList();
        if (table.timeIndex().isPresent()) {
            return sortBy(byAge, table, table.findColumn(table.timeIndex().orElseThrow()).orElseThrow());
        }
        for (Column column : table.columns()) {
            if (mayFollowTime(column.storageType())) {
                List<DataFile> sorted = sortBy(byAge, table, column);
                if (mostlyRise(sorted, table, column)) {
                    return sorted;
                }
            }
        }
        return byAge;
    }

    private static boolean mayFollowTime(DataType type)
    {
        return type instanceof DataType.Timestamp || type == DataType.Primitive.DATE || type == DataType.Primitive.INT32 || type == DataType.Primitive.INT64;
    }

    private static List<DataFile> sortBy(List<DataFile> files, TableDefinition table, Column column)
    {
        ValueOrder order = ValueOrder.of(column.storageType()).orElseThrow();
        return files.stream()
                .map(file -> Map.entry(file, file.statistics(table, column.id()).min().boundValue()))
                .sorted(Map.Entry.comparingByValue(Comparators.<Scalar>emptiesFirst(order::compare)))
                .map(Map.Entry::getKey)
                .toList();
    }

    /// Whether most of the files begin after the one before has ended. A few late rows do not spoil the order.
    private static boolean mostlyRise(List<DataFile> sorted, TableDefinition table, Column column)
    {
        ValueOrder order = ValueOrder.of(column.storageType()).orElseThrow();
        int rises = 0;
        for (int file = 1; file < sorted.size(); file++) {
            Optional<Scalar> end = sorted.get(file - 1).statistics(table, column.id()).max().boundValue();
            Optional<Scalar> start = sorted.get(file).statistics(table, column.id()).min().boundValue();
            rises += end.isPresent() && start.isPresent() && order.compare(end.orElseThrow(), start.orElseThrow()) < 0 ? 1 : 0;
        }
        return 2 * rises >= sorted.size();
    }
}
