package io.qfc.plugin.read;

import com.google.common.util.concurrent.Striped;
import com.google.inject.Inject;
import io.qfc.format.compute.join.Lookup;
import io.qfc.plugin.config.ScanConfig;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.memory.ByteBoundedCache;
import io.qfc.plugin.memory.CatalogMemory;
import io.qfc.plugin.memory.MemoryConfig;
import io.qfc.plugin.memory.MemoryUse;
import io.qfc.plugin.plan.Dimension;
import org.weakref.jmx.Managed;
import org.weakref.jmx.Nested;

import java.io.InterruptedIOException;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.function.Predicate;
import java.util.function.Supplier;

/// The dimensions that a catalog's joins have read on one node. A dimension names its files, so nothing here goes stale.
/// One that was refused is remembered too, so that it is not read again for every query. Thread-safe.
public final class LookupCache
{
    /// Reading takes a few times the memory of its result, which nothing accounts for. So only this many dimensions are read at once.
    private static final int MAX_CONCURRENT_READS = 2;
    private static final Striped<Lock> READ_LOCKS = Striped.lock(MAX_CONCURRENT_READS);
    /// The cache must hold at least this many dimensions, so that those of one query fit in it together.
    private static final int MIN_DIMENSIONS_IN_CACHE = 4;

    private final ByteBoundedCache<Key, Entry> entries;
    private final long maxDimensionBytes;

    /// Catalogs may share the cache's memory, but never an entry.
    private record Key(LookupCache owner, Dimension dimension) {}

    private record Entry(DimensionReader.Result result, long bytes) {}

    @Inject
    public LookupCache(ScanConfig scanConfig, MemoryConfig memoryConfig, CatalogMemory memory)
    {
        entries = memory.pool(MemoryUse.LOOKUP_CACHE, memoryConfig.getLookupCacheSize(), bytes -> ByteBoundedCache.ofLargeEntries(bytes, Entry::bytes));
        memory.onRelease(() -> entries.removeIf(key -> key.owner() == this));
        maxDimensionBytes = Math.min(scanConfig.getMaxDimensionSize().toBytes(), entries.getMaxSizeInBytes() / MIN_DIMENSIONS_IN_CACHE);
    }

    /// What the keys and the columns of one dimension may take.
    public long maxDimensionBytes()
    {
        return maxDimensionBytes;
    }

    /// What the lookups of one scan may take together, with their indexes.
    public long maxScanBytes()
    {
        return entries.getMaxSizeInBytes() / 2;
    }

    /// The dimension of a join that has been offered, unless it is refused.
    DimensionReader.Result tryGet(Dimension dimension, Supplier<TableScan> scan)
    {
        Key key = new Key(this, dimension);
        return entries.find(key).orElseGet(() -> read(key, scan.get(), maxDimensionBytes, _ -> true)).result();
    }

    /// The dimension of a join that has been taken. The coordinator has seen its size, so this node's own limit does not apply.
    Lookup get(Dimension dimension, Supplier<TableScan> scan)
    {
        Key key = new Key(this, dimension);
        Predicate<Entry> isBuilt = entry -> entry.result() instanceof DimensionReader.Result.Built;
        Entry entry = entries.find(key).filter(isBuilt).orElseGet(() -> read(key, scan.get(), Long.MAX_VALUE, isBuilt));
        return ((DimensionReader.Result.Built) entry.result()).lookup();
    }

    /// The scan has been started, and so has read its own dimensions, before a lock is taken. No thread ever holds two.
    private Entry read(Key key, TableScan scan, long maxBytes, Predicate<Entry> isUsable)
    {
        return Failures.call(scan.activity(), () -> {
            Lock lock = READ_LOCKS.get(key);
            lockInterruptibly(lock);
            try {
                Optional<Entry> readMeanwhile = entries.contains(key) ? entries.find(key).filter(isUsable) : Optional.empty();
                if (readMeanwhile.isPresent()) {
                    return readMeanwhile.orElseThrow();
                }
                DimensionReader.Result result = DimensionReader.read(scan, key.dimension(), maxBytes);
                long lookupBytes = result instanceof DimensionReader.Result.Built(Lookup lookup) ? lookup.retainedBytes() : 0;
                Entry entry = new Entry(result, key.dimension().retainedBytes() + lookupBytes);
                entries.put(key, entry);
                return entry;
            }
            finally {
                lock.unlock();
            }
        });
    }

    private static void lockInterruptibly(Lock lock)
            throws InterruptedIOException
    {
        try {
            lock.lockInterruptibly();
        }
        catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the scan was interrupted");
        }
    }

    @Managed
    @Nested
    public ByteBoundedCache<?, ?> getLookups()
    {
        return entries;
    }
}
