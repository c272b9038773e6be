package io.qfc.plugin.rollup;

import com.google.common.collect.ImmutableList;
import io.airlift.log.Logger;
import io.airlift.slice.Slice;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.bytes.Limit;
import io.qfc.format.container.StoredRollup;
import io.qfc.format.file.QfcWriter;
import io.qfc.format.scan.RangeScan;
import io.qfc.metastore.manifest.FileRollup;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Computes the rollups of one data file from the rows on their way into it. A rollup only saves time, so one that does not
/// pay, does not fit in memory or cannot be computed is left out, and queries scan that file.
public final class RollupWriter
{
    private static final Logger log = Logger.get(RollupWriter.class);

    /// A rollup below this size is cheap to read, however small the rest of its file is.
    private static final long SMALL_ROLLUP_BYTES = 64 << 10;

    private final Settings settings;
    private final List<RollupBuilder> builders = new ArrayList<>();

    /// @param maxMemoryBytes for the groups of all the rollups of one file
    /// @param minRowsPerGroup a rollup with fewer on average is not stored
    public record Settings(List<BoundRollup> rollups, long maxMemoryBytes, int minRowsPerGroup)
    {
        public static final Settings NONE = new Settings(List.of(), 0, 1);

        public Settings
        {
            rollups = ImmutableList.copyOf(rollups);
            // A rollup is stored in one segment.
            maxMemoryBytes = Math.min(maxMemoryBytes, Limit.CHUNK_BYTES.maximum() / 2);
        }
    }

    public RollupWriter(Settings settings)
    {
        this.settings = settings;
        settings.rollups().forEach(rollup -> builders.add(new RollupBuilder(rollup)));
    }

    public void add(RecordBatch rows)
    {
        for (int first = 0; first < rows.rowCount() && !builders.isEmpty(); first += RangeScan.BATCH_ROWS) {
            RecordBatch batch = rows.slice(first, Math.min(RangeScan.BATCH_ROWS, rows.rowCount() - first));
            builders.removeIf(builder -> !tryAdd(builder, batch));
            while (retainedBytes() > settings.maxMemoryBytes()) {
                RollupBuilder largest = Collections.max(builders, Comparator.comparingLong(RollupBuilder::retainedBytes));
                builders.removeIf(builder -> builder == largest);
            }
        }
    }

    /// An aggregate may refuse a value that the table accepts, as `tdigest_agg` refuses NaN.
    private static boolean tryAdd(RollupBuilder builder, RecordBatch rows)
    {
        try {
            builder.add(rows);
            return true;
        }
        catch (RuntimeException e) {
            log.debug(e, "A file goes without rollup %s", builder.rollup().definition());
            return false;
        }
    }

    /// Adds the rollups that pay to the file, which has been given the same rows, and describes all that were asked for.
    public List<FileRollup> finish(QfcWriter file)
            throws IOException
    {
        Map<Long, FileRollup> described = new LinkedHashMap<>();
        settings.rollups().forEach(rollup -> described.put(rollup.id(), FileRollup.omitted(rollup.id())));
        long maxBytes = Math.clamp((file.writtenBytes() + file.retainedBytes()) / 2, SMALL_ROLLUP_BYTES, Limit.CHUNK_BYTES.maximum());
        for (RollupBuilder builder : builders) {
            if ((long) builder.groupCount() * settings.minRowsPerGroup() > file.rowCount()) {
                continue;
            }
            long id = builder.rollup().id();
            Slice groups = builder.build();
            if (groups.length() <= maxBytes) {
                file.addRollup(new StoredRollup.Content(id, groups));
                described.put(id, new FileRollup(id, builder.groupCount(), groups.length()));
            }
        }
        builders.clear();
        return List.copyOf(described.values());
    }

    public long retainedBytes()
    {
        return builders.stream().mapToLong(RollupBuilder::retainedBytes).sum();
    }
}
