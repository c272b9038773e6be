package io.qfc.plugin.memory;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.primitives.Ints;
import org.weakref.jmx.Managed;

import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

import static java.util.Objects.requireNonNull;

/// A least-recently-used cache of immutable things, bounded in bytes, with counters for JMX.
/// Two threads that miss at once both load; neither waits for the other's I/O.
public final class ByteBoundedCache<K, V>
{
    private static final int ENTRY_OVERHEAD_BYTES = 128;

    /// Guava's own default. It divides the bytes evenly among so many parts, each with a lock.
    private static final int CONCURRENCY_LEVEL = 4;

    private final Cache<K, V> entries;
    private final long maxBytes;
    private final ToLongFunction<V> size;
    private final LongAdder bytes = new LongAdder();

    public ByteBoundedCache(long maxBytes, ToLongFunction<V> size)
    {
        this(maxBytes, size, CONCURRENCY_LEVEL);
    }

    /// A cache in which one entry may take any share of the bytes.
    public static <K, V> ByteBoundedCache<K, V> ofLargeEntries(long maxBytes, ToLongFunction<V> size)
    {
        return new ByteBoundedCache<>(maxBytes, size, 1);
    }

    private ByteBoundedCache(long maxBytes, ToLongFunction<V> size, int concurrencyLevel)
    {
        this.maxBytes = maxBytes;
        this.size = size;
        this.entries = CacheBuilder.newBuilder()
                .concurrencyLevel(concurrencyLevel)
                .maximumWeight(maxBytes)
                .<K, V>weigher((_, value) -> weight(value))
                .<K, V>removalListener(removed -> bytes.add(-weight(requireNonNull(removed.getValue()))))
                .recordStats()
                .build();
    }

    private int weight(V value)
    {
        return Ints.saturatedCast(size.applyAsLong(value) + ENTRY_OVERHEAD_BYTES);
    }

    public boolean contains(K key)
    {
        return entries.asMap().containsKey(key);
    }

    public void removeIf(Predicate<K> keys)
    {
        entries.asMap().keySet().removeIf(keys);
    }

    public V get(K key, Supplier<V> loader)
    {
        V value = entries.getIfPresent(key);
        if (value == null) {
            value = loader.get();
            put(key, value);
        }
        return value;
    }

    public Optional<V> find(K key)
    {
        return Optional.ofNullable(entries.getIfPresent(key));
    }

    public void put(K key, V value)
    {
        bytes.add(weight(value));
        entries.put(key, value);
    }

    @Managed
    public long getHitCount()
    {
        return entries.stats().hitCount();
    }

    @Managed
    public long getMissCount()
    {
        return entries.stats().missCount();
    }

    @Managed
    public long getEvictionCount()
    {
        return entries.stats().evictionCount();
    }

    @Managed
    public long getEntryCount()
    {
        return entries.size();
    }

    @Managed
    public long getSizeInBytes()
    {
        return bytes.sum();
    }

    @Managed
    public long getMaxSizeInBytes()
    {
        return maxBytes;
    }

    @Managed
    public void flush()
    {
        entries.invalidateAll();
    }
}
