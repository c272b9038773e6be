package io.qfc.plugin.read.aggregate;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Equivalence;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.primitives.Ints;
import com.google.inject.Inject;
import io.qfc.format.array.RecordBatch;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.memory.CatalogMemory;
import io.qfc.plugin.memory.MemoryConfig;
import io.qfc.plugin.memory.MemoryUse;
import io.qfc.plugin.plan.AggregateCall;
import io.qfc.plugin.plan.Join;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.ScanFilter;
import io.qfc.plugin.plan.SplitFile;
import org.jspecify.annotations.Nullable;
import org.weakref.jmx.Managed;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.stream.Stream;

import static com.google.common.util.concurrent.MoreExecutors.directExecutor;

/// The partial state that a catalog's aggregations have computed on this node, for each file or range. A key holds all that
/// decides its result, and files never change, so nothing here goes stale. Thread-safe.
///
/// The cache admits an entry by how often its key has been asked for, so a result that is used once does not evict one that a dashboard repeats.
public final class ResultCache
{
    /// The key, the cache's own node, and the objects around the arrays.
    private static final int ENTRY_OVERHEAD_BYTES = 1024;
    private static final int DEFINITION_BYTES_PER_COLUMN = 256;

    private final Pool pool;
    private final Interner<Computation> computations = Interners.newWeakInterner();
    private final ConcurrentMap<Object, CompletableFuture<@Nullable Void>> running = new ConcurrentHashMap<>();

    private record Pool(Cache<Key, RecordBatch> entries, long maxBytes) {}

    /// All that decides a result apart from the rows and the filter. Expressions name fields by id, and have the type of each
    /// constant and any time zone or locale of the session that bears on them. A join lists the files of its dimension.
    ///
    /// @param owner catalogs may share the cache's memory, but never an entry
    /// @param table has the types and the defaults of the fields
    record Computation(ResultCache owner, TableDefinition table, List<Join> joins, List<QfcColumnHandle.FromFields> keys, List<AggregateCall> calls)
    {
        long retainedBytes()
        {
            return (long) DEFINITION_BYTES_PER_COLUMN * table.columns().size()
                    + joins.stream().mapToLong(join -> join.dimension().retainedBytes()).sum()
                    + Stream.concat(keys.stream(), calls.stream().flatMap(call -> call.arguments().stream())).mapToLong(column -> column.expression().retainedBytes()).sum();
        }
    }

    /// @param computation from [#computationOf], so that it can be compared by identity, and not in depth for each file
    /// @param filter without the terms that hold for all the rows, so that a window that slides finds what lies within it
    /// @param file with its deletion vector
    /// @param part of `parts`, as a [Morsel.Rows] numbers them
    record Key(Equivalence.Wrapper<Computation> computation, ScanFilter filter, SplitFile file, int part, int parts) {}

    @Inject
    public ResultCache(MemoryConfig config, CatalogMemory memory)
    {
        pool = memory.pool(MemoryUse.RESULT_CACHE, config.getResultCacheSize(), bytes -> new Pool(
                Caffeine.newBuilder().maximumWeight(bytes).weigher(ResultCache::weigh).executor(directExecutor()).recordStats().build(),
                bytes));
        memory.onRelease(this::flush);
    }

    private static int weigh(Key key, RecordBatch state)
    {
        return Ints.saturatedCast(ENTRY_OVERHEAD_BYTES + key.computation().get().retainedBytes() + key.filter().retainedBytes() + state.retainedBytes());
    }

    Equivalence.Wrapper<Computation> computationOf(Plan.Aggregate plan)
    {
        Computation computation = new Computation(this, plan.source().table().definition(), plan.source().joins(), plan.keys(), plan.calls());
        return Equivalence.identity().wrap(computations.intern(computation));
    }

    Optional<RecordBatch> find(Key key)
    {
        return Optional.ofNullable(pool.entries().getIfPresent(key));
    }

    void put(Key key, RecordBatch state)
    {
        pool.entries().put(key, state);
    }

    /// Says that some work has begun, unless equal work is running.
    ///
    /// @param done to be completed when the work has stored its results, or will store none
    /// @return the end of the equal work
    Optional<CompletableFuture<?>> begin(Object work, CompletableFuture<@Nullable Void> done)
    {
        CompletableFuture<?> earlier = running.putIfAbsent(work, done);
        if (earlier == null) {
            var _ = done.whenComplete((_, _) -> running.remove(work, done));
        }
        return Optional.ofNullable(earlier);
    }

    @Managed
    public long getHitCount()
    {
        return pool.entries().stats().hitCount();
    }

    @Managed
    public long getMissCount()
    {
        return pool.entries().stats().missCount();
    }

    @Managed
    public long getEvictionCount()
    {
        return pool.entries().stats().evictionCount();
    }

    @Managed
    public long getEntryCount()
    {
        return pool.entries().estimatedSize();
    }

    @Managed
    public long getSizeInBytes()
    {
        return pool.entries().policy().eviction().orElseThrow().weightedSize().orElseThrow();
    }

    @Managed
    public long getMaxSizeInBytes()
    {
        return pool.maxBytes();
    }

    /// Drops this catalog's entries.
    @Managed
    public void flush()
    {
        pool.entries().asMap().keySet().removeIf(key -> key.computation().get().owner() == this);
    }
}
