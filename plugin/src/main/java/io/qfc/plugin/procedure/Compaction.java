package io.qfc.plugin.procedure;

import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.Partition;
import io.qfc.plugin.config.FileProperties;
import io.qfc.plugin.config.Rearrangement;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Chooses the files that `optimize` rewrites.
final class Compaction
{
    private Compaction() {}

    /// The outdated files, and the small ones that have another to be merged with.
    static List<DataFile> choose(Iterator<DataFile> candidates, TableDefinition table, long smallBytes)
    {
        Map<Partition, List<DataFile>> byPartition = new LinkedHashMap<>();
        candidates.forEachRemaining(file -> {
            if (file.sizeBytes() < smallBytes || isOutdated(file, table)) {
                Partition partition = file.partitionValues(table).map(values -> new Partition(table.partitioning(), values)).orElseGet(file::partition);
                byPartition.computeIfAbsent(partition, _ -> new ArrayList<>()).add(file);
            }
        });
        return byPartition.values().stream()
                .filter(files -> files.size() > 1 || isOutdated(files.getFirst(), table))
                .flatMap(List::stream)
                .toList();
    }

    private static boolean isOutdated(DataFile file, TableDefinition table)
    {
        return file.deletionVector().isPresent()
                || file.formatVersion() != FileProperties.formatVersion(table).number()
                || !file.partition().fields().equals(table.partitioning())
                || Rearrangement.predates(file, table);
    }
}
