package io.qfc.format.compute.sort;

import com.google.common.collect.Lists;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RecordBatch;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

import static java.util.Objects.requireNonNull;

/// Rows that wait in memory to be sorted. It is not thread-safe.
public final class SortBuffer
{
    /// Sorting concatenates the batches, and the offsets of a concatenated column must fit an int.
    public static final long MAX_BYTES = 1 << 30;

    private static final int BATCH_ROWS = 8192;
    /// The object headers of an array are counted, because they outweigh its values if it has few rows.
    private static final int ARRAY_OVERHEAD_BYTES = 64;

    private final RowOrder order;
    private final List<RecordBatch> batches = new ArrayList<>();
    private long retainedBytes;

    public SortBuffer(RowOrder order)
    {
        this.order = requireNonNull(order, "order is null");
    }

    /// Cuts a batch into parts of at most `maxBytes` once flattened, or else of one row.
    public static void split(RecordBatch batch, long maxBytes, BatchSink sink)
            throws IOException
    {
        if (batch.rowCount() > 1 && valueBytes(batch) > maxBytes) {
            int half = batch.rowCount() / 2;
            split(batch.slice(0, half), maxBytes, sink);
            split(batch.slice(half, batch.rowCount() - half), maxBytes, sink);
        }
        else if (batch.rowCount() > 0) {
            sink.accept(batch);
        }
    }

    static long valueBytes(RecordBatch batch)
    {
        return batch.columns().stream().mapToLong(column -> column.valueBytes(0, batch.rowCount())).sum();
    }

    /// The caller drains the buffer before it outgrows [#MAX_BYTES], and [splits][#split] batches that might.
    public void add(RecordBatch batch)
    {
        RecordBatch compact = new RecordBatch(batch.rowCount(), Lists.transform(batch.columns(), SortBuffer::compact));
        batches.add(compact);
        retainedBytes += Math.max(compact.retainedBytes(), valueBytes(compact))
                + (long) batch.columns().size() * ARRAY_OVERHEAD_BYTES
                + (long) batch.rowCount() * Permutation.BYTES_PER_ROW;
    }

    /// Copies the values where the array would otherwise keep alive a dictionary, or a larger buffer of which it is a slice.
    private static ColumnArray compact(ColumnArray array)
    {
        FlatArray flat = array.flatten();
        return flat.retainedBytes() > 2 * flat.valueBytes(0, flat.length()) ? flat.take(IntStream.range(0, flat.length()).toArray()) : flat;
    }

    boolean isEmpty()
    {
        return batches.isEmpty();
    }

    /// Counts the rows and the memory that sorting them will need.
    public long retainedBytes()
    {
        return retainedBytes;
    }

    /// Passes the rows to the sink in order, and leaves the buffer empty.
    public void drain(BatchSink sink)
            throws IOException
    {
        if (!batches.isEmpty()) {
            RecordBatch all = RecordBatch.concat(batches);
            batches.clear();
            emitSorted(order, all, sink);
            retainedBytes = 0;
        }
    }

    static void emitSorted(RowOrder order, RecordBatch batch, BatchSink sink)
            throws IOException
    {
        int[] rows = order.sort(batch);
        for (int from = 0; from < rows.length; from += BATCH_ROWS) {
            sink.accept(batch.take(Arrays.copyOfRange(rows, from, Math.min(rows.length, from + BATCH_ROWS))));
        }
    }
}
