package io.qfc.plugin.memory;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.LongFunction;

/// The one budget of all the qfc catalogs of a server, so that adding a catalog adds no memory unless it asks for some. Thread-safe.
public final class ServerMemory
{
    /// Sizes that catalogs set for themselves may add up to this share of the heap. The shared pools come on top, so the total can
    /// exceed Trino's default headroom. That only causes a warning, since a connector cannot see whether the headroom was raised.
    private static final double MAX_RESERVED_SHARE = 0.3;
    private static final double DEFAULT_HEADROOM_SHARE = 0.3;

    private final long heapBytes;
    private final Map<MemoryUse, Object> sharedPools = new EnumMap<>(MemoryUse.class);
    private long reservedBytes;

    public ServerMemory(long heapBytes)
    {
        this.heapBytes = heapBytes;
    }

    long heapBytes()
    {
        return heapBytes;
    }

    /// The pool that catalogs share for a use. The first to ask creates it, and all ask with the same type.
    @SuppressWarnings("unchecked")
    synchronized <T> T sharedPool(MemoryUse use, LongFunction<T> create)
    {
        return (T) sharedPools.computeIfAbsent(use, _ -> create.apply(use.sharedBytes(heapBytes)));
    }

    /// Sets aside as much of `bytes` as is left for sizes that catalogs set, and returns how much that is.
    synchronized long reserve(long bytes)
    {
        long granted = Math.min(bytes, (long) (heapBytes * MAX_RESERVED_SHARE) - reservedBytes);
        reservedBytes += granted;
        return granted;
    }

    synchronized void release(long bytes)
    {
        reservedBytes -= bytes;
    }

    /// What all pools may take together.
    synchronized long totalBytes()
    {
        return reservedBytes + sharedPools.keySet().stream().mapToLong(use -> use.sharedBytes(heapBytes)).sum();
    }

    boolean exceedsDefaultHeadroom()
    {
        return totalBytes() > heapBytes * DEFAULT_HEADROOM_SHARE;
    }
}
