package io.qfc.plugin.read.page;

import io.trino.spi.connector.MemoryContext;
import org.jspecify.annotations.Nullable;

import java.util.concurrent.atomic.AtomicReference;

/// Memory that the splits of a task use together. The engine counts memory only by split, so one running split at a time
/// reports it as its own. Thread-safe.
final class SharedReservation
{
    private final long bytes;
    private final AtomicReference<@Nullable MemoryContext> holder = new AtomicReference<>();

    SharedReservation(long bytes)
    {
        this.bytes = bytes;
    }

    /// The context for one split, which takes the reservation over if it is free, and gives it up by reporting no memory.
    MemoryContext addTo(MemoryContext split)
    {
        if (bytes == 0) {
            return split;
        }
        return ownBytes -> {
            if (ownBytes == 0) {
                holder.compareAndSet(split, null);
            }
            else {
                holder.compareAndSet(null, split);
            }
            split.setBytes(holder.get() == split ? ownBytes + bytes : ownBytes);
        };
    }
}
