package io.qfc.plugin.maintenance.compaction;

import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.Partition;
import io.qfc.plugin.metadata.property.FileProperties;
import io.qfc.plugin.metadata.property.WriteSettings;
import io.qfc.plugin.rollup.BoundRollup;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import static java.util.Objects.requireNonNull;

/// The policy that chooses the files that `optimize` rewrites. It reads nothing but the table's record of them.
public final class CompactionPolicy
{
    private final TableDefinition table;
    private final WriteSettings settings;
    private final List<BoundRollup> rollups;
    private final long smallFileBytes;

    /// @param smallFileBytes files below this size are merged
    public CompactionPolicy(TableDefinition table, long smallFileBytes)
    {
        this.table = requireNonNull(table, "table is null");
        this.settings = WriteSettings.of(table);
        this.rollups = BoundRollup.declaredBy(table);
        this.smallFileBytes = smallFileBytes;
    }

    /// The outdated files, and the small ones that have another to be merged with.
    public List<DataFile> choose(Iterator<DataFile> candidates)
    {
        Map<Partition, List<DataFile>> byPartition = new LinkedHashMap<>();
        candidates.forEachRemaining(file -> {
            if (isSmall(file) || isOutdated(file)) {
                byPartition.computeIfAbsent(partitionOf(file), _ -> new ArrayList<>()).add(file);
            }
        });
        return byPartition.values().stream().filter(this::gainsFromRewrite).flatMap(List::stream).toList();
    }

    private boolean isSmall(DataFile file)
    {
        return file.sizeBytes() < smallFileBytes;
    }

    /// Whether the file holds deleted rows, or is not what the table would write now.
    private boolean isOutdated(DataFile file)
    {
        return file.deletionVector().isPresent()
                || file.formatVersion() != FileProperties.formatVersion(table).number()
                || !file.partition().fields().equals(table.partitioning())
                || !settings.matches(file)
                || rollups.stream().anyMatch(rollup -> rollup.isMissingFrom(file));
    }

    /// In the table's present types, so that files from before and after a widening meet.
    private Partition partitionOf(DataFile file)
    {
        return file.partitionValues(table).map(values -> new Partition(table.partitioning(), values)).orElseGet(file::partition);
    }

    /// A small file that is alone in its partition would only be written again as it is.
    private boolean gainsFromRewrite(List<DataFile> files)
    {
        return files.size() > 1 || isOutdated(files.getFirst());
    }
}
