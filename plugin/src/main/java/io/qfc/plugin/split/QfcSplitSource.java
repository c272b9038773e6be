package io.qfc.plugin.split;

import com.google.common.util.concurrent.Futures;
import io.airlift.concurrent.MoreFutures;
import io.qfc.format.expression.RowPredicate;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.plan.PageGrouping;
import io.qfc.plugin.read.SnapshotScan;
import io.qfc.plugin.read.TableScan;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.DynamicFilterSnapshot;
import io.trino.spi.metrics.Metrics;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/// Hands the engine the splits of a [SplitGenerator], which it runs on the given executor. The engine asks for one batch at a time.
final class QfcSplitSource
        implements ConnectorSplitSource
{
    private final SnapshotScan scan;
    private final SplitGenerator generator;
    private final SplitPlacement placement;
    private final Executor executor;
    private final OptionalLong dynamicFilterWaitMillis;
    private final Optional<List<DataFile>> rewrittenFiles;
    private final PageGrouping grouping;
    private final ScanAdvice advice;
    private final SplitQueue queue;
    private volatile boolean finished;

    /// @param dynamicFilterWaitMillis empty if the scan does not use dynamic filters
    /// @param rewrittenFiles the files that the scan reads in order to replace them, if that is what it does
    QfcSplitSource(
            SnapshotScan scan,
            SplitGenerator generator,
            SplitPlacement placement,
            Executor executor,
            OptionalLong dynamicFilterWaitMillis,
            Optional<List<DataFile>> rewrittenFiles,
            PageGrouping grouping,
            ScanAdvice advice)
    {
        this.scan = scan;
        this.generator = generator;
        this.placement = placement;
        this.executor = executor;
        this.dynamicFilterWaitMillis = dynamicFilterWaitMillis;
        this.rewrittenFiles = rewrittenFiles;
        this.grouping = grouping;
        this.advice = advice;
        this.queue = new SplitQueue(scan.snapshot().totals().fileCount(), scan.tableScan().joinPassCount());
    }

    /// Empty if the session has turned dynamic filters off.
    static OptionalLong dynamicFilterWaitMillis(ConnectorSession session)
    {
        if (!ScanSessionProperties.isDynamicFilterPushdownEnabled(session)) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(ScanSessionProperties.dynamicFilteringWaitTimeout(session).toMillis());
    }

    @Override
    public CompletableFuture<List<ConnectorSplit>> getNextBatch(int maxSize, DynamicFilterSnapshot dynamicFilters)
    {
        if (!queue.isEmpty() || finished) {
            return CompletableFuture.completedFuture(take(maxSize));
        }
        // Guava's future fails with the error itself. CompletableFuture's own would wrap it, and the engine would show users the wrapper.
        return MoreFutures.toCompletableFuture(Futures.submit(() -> generate(maxSize, dynamicFilters), executor));
    }

    private List<ConnectorSplit> generate(int maxSize, DynamicFilterSnapshot dynamicFilters)
    {
        TableScan tableScan = scan.tableScan();
        try {
            RowPredicate dynamicFilter = dynamicFilterWaitMillis.isPresent() ? tableScan.dynamicFilters().compile(dynamicFilters.currentPredicate()) : RowPredicate.TRUE;
            generator.generate(queue, maxSize, dynamicFilter);
            return take(maxSize);
        }
        catch (RuntimeException e) {
            // The engine also closes the source of a query that has all the rows it needs, and that query must not fail.
            if (scan.cancellation().isCancelled()) {
                return List.of();
            }
            throw Failures.translate(tableScan.activity(), e);
        }
    }

    private List<ConnectorSplit> take(int maxSize)
    {
        OptionalLong totalSplits = queue.totalSplits();
        List<ConnectorSplit> batch = queue.take(maxSize).stream().<ConnectorSplit>map(work -> placement.place(work, totalSplits).withGrouping(grouping)).toList();
        if (totalSplits.isPresent() && queue.isEmpty()) {
            finished = true;
            advice.logScan(scan, queue.filesTaken(), grouping);
        }
        return batch;
    }

    @Override
    public boolean isFinished()
    {
        return finished;
    }

    @Override
    public long getRequestedDynamicFilterWaitTimeoutMillis()
    {
        return dynamicFilterWaitMillis.orElse(0);
    }

    @Override
    public Optional<List<Object>> getTableExecuteSplitsInfo()
    {
        return rewrittenFiles.map(List::copyOf);
    }

    @Override
    public Metrics getMetrics()
    {
        return queue.metrics();
    }

    @Override
    public void close()
    {
        finished = true;
        scan.cancellation().cancel();
    }
}
