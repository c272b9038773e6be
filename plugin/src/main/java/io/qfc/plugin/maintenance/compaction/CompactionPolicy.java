package io.qfc.plugin.maintenance.compaction;

import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.Partition;
import io.qfc.plugin.metadata.property.FileProperties;
import io.qfc.plugin.metadata.property.WriteSettings;
import io.qfc.plugin.rollup.BoundRollup;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import static java.util.Objects.requireNonNull;

/// The policy that chooses the files to rewrite: all that gain by it for `optimize`, and one small step at a time for background
/// compaction. It reads nothing but the table's record of them.
public final class CompactionPolicy
{
    /// A step puts each row into a file at least this many times as large, which bounds how often a row is rewritten.
    private static final int MIN_GROWTH = 4;
    private static final int MIN_FILES_PER_STEP = 5;
    private static final int MAX_FILES_PER_STEP = 1000;
    /// A step reads at most this many times the size of the largest small file.
    private static final int MAX_STEP_SIZE = 8;
    private static final double MIN_DELETED_SHARE = 0.2;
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

    /// The files of the next step of background compaction, in the order of time, or none. A table to which nothing is added
    /// runs out of steps, since each leaves fewer files or fewer deleted rows.
    public List<DataFile> nextStep(Iterator<DataFile> candidates)
    {
        Map<Partition, List<DataFile>> smallByPartition = new LinkedHashMap<>();
        List<DataFile> thinned = new ArrayList<>();
        candidates.forEachRemaining(file -> {
            // To repartition is a large rewrite, which may also make more files than it takes.
            if (!file.partition().fields().equals(table.partitioning())) {
                return;
            }
            if (isSmall(file)) {
                smallByPartition.computeIfAbsent(partitionOf(file), _ -> new ArrayList<>()).add(file);
            }
            if (file.deletedRowCount() >= MIN_DELETED_SHARE * file.rowCount() && liveBytes(file) <= MAX_STEP_SIZE * smallFileBytes) {
                thinned.add(file);
            }
        });
        return smallByPartition.values().stream()
                .map(CompactionPolicy::lowestTier)
                .filter(tier -> !tier.isEmpty())
                .max(Comparator.comparingInt(List::size))
                .map(this::oldestOf)
                .orElseGet(() -> thinned.stream().limit(1).toList());
    }

    /// As many of the smallest files as can be merged with the growth that a step needs, or none.
    private static List<DataFile> lowestTier(List<DataFile> files)
    {
        List<DataFile> bySize = files.stream().sorted(Comparator.comparingLong(CompactionPolicy::liveBytes)).toList();
        int tierSize = 0;
        long totalBytes = 0;
        for (int count = 1; count <= bySize.size(); count++) {
            long largestBytes = liveBytes(bySize.get(count - 1));
            totalBytes += largestBytes;
            if (count >= MIN_FILES_PER_STEP && totalBytes >= MIN_GROWTH * largestBytes) {
                tierSize = count;
            }
        }
        return bySize.subList(0, tierSize);
    }

    /// Of a backlog a step takes neighbours in time, so that its result covers a short span.
    private List<DataFile> oldestOf(List<DataFile> tier)
    {
        List<DataFile> step = new ArrayList<>();
        long bytes = 0;
        for (DataFile file : TimeOrder.sort(tier, table)) {
            bytes += liveBytes(file);
            if (step.size() == MAX_FILES_PER_STEP || bytes > MAX_STEP_SIZE * smallFileBytes) {
                break;
            }
            step.add(file);
        }
        return step;
    }

    private static long liveBytes(DataFile file)
    {
        return (long) ((double) file.sizeBytes() * file.liveRowCount() / file.rowCount());
    }

    public boolean isSmall(DataFile file)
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
