package io.qfc.metastore.manifest;

import com.google.common.collect.ImmutableList;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.TableDefinition;

import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;

/// Files that are listed in a log entry itself, or not yet anywhere.
public final class InlineManifest
        implements Manifest
{
    private final TableDefinition definition;
    private final List<DataFile> files;
    private final FileTotals totals;
    private final Map<Integer, ColumnStatistics> statistics = new ConcurrentHashMap<>();

    public InlineManifest(TableDefinition definition, List<DataFile> files)
    {
        this.definition = definition;
        this.files = ImmutableList.copyOf(files);
        this.totals = FileTotals.of(files);
    }

    @Override
    public FileTotals totals()
    {
        return totals;
    }

    @Override
    public ColumnStatistics statistics(int fieldId)
    {
        return statistics.computeIfAbsent(fieldId, _ -> {
            DataType type = definition.fileSchema().field(fieldId).type();
            return files.stream().map(file -> file.statistics(definition, fieldId)).reduce(ColumnStatistics.EMPTY, (left, right) -> left.merge(type, right));
        });
    }

    @Override
    public OptionalLong longestTextBytes()
    {
        if (files.stream().anyMatch(file -> file.longestTextBytes().isEmpty())) {
            return OptionalLong.empty();
        }
        return files.stream().mapToLong(file -> file.longestTextBytes().orElseThrow()).max();
    }

    @Override
    public boolean mayHoldBucket(PartitionField field, int bucket)
    {
        return true;
    }

    @Override
    public boolean mayHoldAny(NavigableSet<String> names)
    {
        return !names.isEmpty();
    }

    @Override
    public List<DataFile> files()
    {
        return files;
    }
}
