package io.qfc.plugin.procedure;

import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.Partition;
import io.qfc.plugin.config.FileProperties;
import io.qfc.plugin.config.WriteSettings;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Chooses the files that `optimize` rewrites.
public final class Compaction
{
    private Compaction() {}

    /// The outdated files, and the small ones that have another to be merged with.
    public static List<DataFile> choose(Iterator<DataFile> candidates, TableDefinition table, long smallBytes)
    {
        WriteSettings settings = WriteSettings.of(table);
        Map<Partition, List<DataFile>> byPartition = new LinkedHashMap<>();
        candidates.forEachRemaining(file -> {
            if (file.sizeBytes() < smallBytes || isOutdated(file, table, settings)) {
                Partition partition = file.partitionValues(table).map(values -> new Partition(table.partitioning(), values)).orElseGet(file::partition);
                byPartition.computeIfAbsent(partition, _ -> new ArrayList<>()).add(file);
            }
        });
        return byPartition.values().stream()
                .filter(files -> files.size() > 1 || isOutdated(files.getFirst(), table, settings))
                .flatMap(List::stream)
                .toList();
    }

    private static boolean isOutdated(DataFile file, TableDefinition table, WriteSettings settings)
    {
        return file.deletionVector().isPresent()
                || file.formatVersion() != FileProperties.formatVersion(table).number()
                || !file.partition().fields().equals(table.partitioning())
                || !settings.matches(file);
    }
}
