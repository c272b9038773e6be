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
/// Tied rows come in no particular order. Used by one thread; closing it frees the disk.
public final class ExternalSort
        implements Closeable
{
    /// The memory is shared among about so many runs in one merge.
    private static final int MERGE_WIDTH = 64;

    private final List<DataType> types;
    private final RowOrder order;
    /// Half the bound, since sorting or merging copies the rows.
    private final long bufferBytes;
    private final Path spillDirectory;
    private final SortBuffer buffer;
    private final Deque<SpilledRun> runs = new ArrayDeque<>();
    private @Nullable SpillFile file;
    private long largestBatchBytes;

    /// @param types of the batches' columns
    /// @param memoryBytes exceeded only to hold a few rows that are each a good part of it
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

    /// Hands over all rows in order. The sort is then empty, and can be used again.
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

    /// The rows in memory, and the copy that sorting them makes.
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

    /// As many of the oldest runs as can be merged at once, and at least two.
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
