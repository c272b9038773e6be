package io.qfc.plugin.write;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/// The memory that the writers of UPDATE and MERGE statements share, of one catalog or of all. Thread-safe.
final class RowChangeBudget
{
    /// Flushing less would make many small files and free little.
    private static final long MIN_FLUSH_BYTES = 8 << 20;

    private final Set<ChangeWriter> writers = ConcurrentHashMap.newKeySet();
    private final long maxBytes;

    RowChangeBudget(long maxBytes)
    {
        this.maxBytes = maxBytes;
    }

    void add(ChangeWriter writer)
    {
        writers.add(writer);
    }

    void remove(ChangeWriter writer)
    {
        writers.remove(writer);
    }

    /// Whether the writer is to finish its files early.
    boolean shouldFlush(ChangeWriter writer)
    {
        return writer.retainedBytes() >= Math.min(MIN_FLUSH_BYTES, maxBytes) && writers.stream().mapToLong(ChangeWriter::retainedBytes).sum() > maxBytes;
    }
}
