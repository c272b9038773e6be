package io.qfc.format.compute.sort;

import com.google.common.collect.ImmutableList;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.schema.DataType;
import org.jspecify.annotations.Nullable;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

/// Sorts any number of rows in bounded memory, by spilling sorted runs to a local disk and merging them.
/// Tied rows come in no particular order. It is not thread-safe. Closing it frees the disk space.
public final class ExternalSort
        implements Closeable
{
    /// Spilled batches are cut small enough for one batch from each of this many runs to fit in memory during a merge.
    private static final int MERGE_WIDTH = 64;

    private final List<DataType> types;
    private final RowOrder order;
    /// This is half of the memory limit, because sorting or merging makes a copy of the rows.
    private final long bufferBytes;
    private final Path spillDirectory;
    private final SortBuffer buffer;
    private final Deque<SpilledRun> runs = new ArrayDeque<>();
    private @Nullable SpillFile file;
    private long largestBatchBytes;

    /// @param types the types of the batches' columns
    /// @param memoryBytes the memory limit, which is exceeded only if single rows are so large that a few of them fill it
    public ExternalSort(List<DataType> types, RowOrder order, long memoryBytes, Path spillDirectory)
    {
        checkArgument(memoryBytes > 0, "memoryBytes must be positive");
        this.types = ImmutableList.copyOf(types);
        this.order = requireNonNull(order, "order is null");
        this.bufferBytes = Math.min(memoryBytes / 2, SortBuffer.MAX_BYTES);
        this.spillDirectory = requireNonNull(spillDirectory, "spillDirectory is null");
        this.buffer = new SortBuffer(order);
    }

    public void add(RecordBatch batch)
            throws IOException
    {
        SortBuffer.split(batch, bufferBytes / 8, part -> {
            buffer.add(part);
            if (buffer.retainedBytes() >= bufferBytes) {
                spillBuffer();
            }
        });
    }

    /// Passes all rows to the sink in order. The sort is then empty, and can be used again.
    public void drain(BatchSink sink)
            throws IOException
    {
        if (file == null) {
            buffer.drain(sink);
            return;
        }
        spillBuffer();
        List<SpilledRun> group = takeRuns();
        while (!runs.isEmpty()) {
            long start = file.size();
            SpilledRun.merge(group, file, order, this::spill);
            finishRun(start);
            group = takeRuns();
        }
        SpilledRun.merge(group, file, order, sink);
        close();
    }

    /// Counts the rows in memory and the copy that sorting them will make.
    public long retainedBytes()
    {
        return file == null ? 2 * buffer.retainedBytes() : 2 * Math.max(buffer.retainedBytes(), bufferBytes) + file.retainedBytes();
    }

    /// The disk space in use.
    public long spilledBytes()
    {
        return file == null ? 0 : file.size();
    }

    @Override
    public void close()
            throws IOException
    {
        runs.clear();
        SpillFile closing = file;
        file = null;
        if (closing != null) {
            closing.close();
        }
    }

    private void spillBuffer()
            throws IOException
    {
        if (!buffer.isEmpty()) {
            long start = spilledBytes();
            buffer.drain(this::spill);
            finishRun(start);
        }
    }

    private void spill(RecordBatch batch)
            throws IOException
    {
        if (file == null) {
            file = new SpillFile(spillDirectory, types);
        }
        SpillFile target = file;
        SortBuffer.split(batch, bufferBytes / MERGE_WIDTH, part -> {
            largestBatchBytes = Math.max(largestBatchBytes, SortBuffer.valueBytes(part));
            target.append(part);
        });
    }

    private void finishRun(long start)
    {
        runs.add(new SpilledRun(start, spilledBytes(), largestBatchBytes));
        largestBatchBytes = 0;
    }

    /// Removes as many of the oldest runs as can be merged within the memory limit, but at least two, so that merging makes progress.
    private List<SpilledRun> takeRuns()
    {
        List<SpilledRun> group = new ArrayList<>();
        long bytes = 0;
        while (!runs.isEmpty() && (group.size() < 2 || bytes + runs.element().largestBatchBytes() <= bufferBytes)) {
            bytes += runs.element().largestBatchBytes();
            group.add(runs.remove());
        }
        return group;
    }
}
