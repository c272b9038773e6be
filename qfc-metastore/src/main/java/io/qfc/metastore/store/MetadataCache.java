package io.qfc.metastore.store;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.primitives.Ints;

import java.util.Optional;

/// Parsed snapshots and manifests, bounded by their estimated size. Several warehouses may share one; each sees only its own entries. Thread-safe.
public final class MetadataCache
{
    private final Cache<Key, Entry> entries;

    public MetadataCache(long maxBytes)
    {
        // With one segment, a single large value may use the whole budget.
        this.entries = CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumWeight(maxBytes)
                .<Key, Entry>weigher((_, entry) -> Ints.saturatedCast(entry.retainedBytes()))
                .build();
    }

    Optional<Object> get(Warehouse owner, String path)
    {
        return Optional.ofNullable(entries.getIfPresent(new Key(owner, path))).map(Entry::value);
    }

    void put(Warehouse owner, String path, Object value, long retainedBytes)
    {
        entries.put(new Key(owner, path), new Entry(value, retainedBytes));
    }

    void remove(Warehouse owner, String path)
    {
        entries.invalidate(new Key(owner, path));
    }

    /// Forgets a warehouse that is no longer in use.
    public void removeAll(Warehouse owner)
    {
        entries.asMap().keySet().removeIf(key -> key.owner() == owner);
    }

    private record Key(Warehouse owner, String path) {}

    private record Entry(Object value, long retainedBytes) {}
}
