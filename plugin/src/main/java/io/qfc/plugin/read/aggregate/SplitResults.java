package io.qfc.plugin.read.aggregate;

import com.google.common.base.Equivalence;
import io.qfc.format.array.RecordBatch;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.ScanFilter;
import io.qfc.plugin.plan.SplitFile;
import io.qfc.plugin.plan.SplitWork;
import io.trino.spi.connector.ConnectorPageSource;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/// One split's use of the [ResultCache]. Thread-safe.
final class SplitResults
{
    /// A result is stored only if the cache could hold this many of its size.
    private static final int MIN_RESULTS_IN_CACHE = 8;
    /// A split stops storing once the cache could not hold the results of this many splits like it.
    private static final int MIN_SPLITS_IN_CACHE = 2;
    /// Equal work may be held up by its own query's limits, which must not hold up this query for long.
    private static final long MAX_WAIT_SECONDS = 30;

    private final ResultCache cache;
    private final Equivalence.Wrapper<ResultCache.Computation> computation;
    private final Plan.Aggregate plan;
    private final long maxTableBytes;
    private final AtomicLong storedBytes = new AtomicLong();
    /// Completes when the split will store nothing more.
    private final CompletableFuture<@Nullable Void> done = new CompletableFuture<>();

    /// @param threadMemoryBytes what the groups of one of the split's threads may take
    /// @param computesWholeResults false if a limit or a dynamic filter may leave rows out, and the split may then only use results
    SplitResults(ResultCache cache, Plan.Aggregate plan, long threadMemoryBytes, boolean computesWholeResults)
    {
        this.cache = cache;
        this.computation = cache.computationOf(plan);
        this.plan = plan;
        this.maxTableBytes = Math.min(threadMemoryBytes, cache.getMaxSizeInBytes() / MIN_RESULTS_IN_CACHE);
        if (!computesWholeResults) {
            stopStoring();
        }
    }

    /// Completes when the split may look for its results. If an equal split is computing them, that is when it has.
    /// A split waits only before it has begun any work of its own, so two never wait for each other.
    CompletableFuture<?> awaitTurn(SplitWork.Groups split)
    {
        return cache.begin(List.of(computation, plan.source().filter(), split.cacheKey()), done)
                .<CompletableFuture<?>>map(equalWork -> equalWork.copy().completeOnTimeout(null, MAX_WAIT_SECONDS, TimeUnit.SECONDS))
                .orElse(ConnectorPageSource.NOT_BLOCKED);
    }

    ResultCache.Key keyOf(ScanFilter openTerms, SplitFile file, int part, int parts)
    {
        return new ResultCache.Key(computation, openTerms, file, part, parts);
    }

    Optional<RecordBatch> find(ResultCache.Key key)
    {
        return cache.find(key);
    }

    boolean isStoring()
    {
        return !done.isDone();
    }

    /// Gives up on storing if the table of a result has grown too large to be worth its place.
    void checkSize(long tableBytes)
    {
        if (tableBytes > maxTableBytes) {
            stopStoring();
        }
    }

    void store(ResultCache.Key key, RecordBatch state)
    {
        if (storedBytes.addAndGet(state.retainedBytes()) > cache.getMaxSizeInBytes() / MIN_SPLITS_IN_CACHE) {
            stopStoring();
        }
        if (isStoring()) {
            cache.put(key, state);
        }
    }

    void stopStoring()
    {
        done.complete(null);
    }
}
