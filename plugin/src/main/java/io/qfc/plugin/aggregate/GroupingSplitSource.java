package io.qfc.plugin.aggregate;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.handle.GroupingSplit;
import io.qfc.plugin.read.ScanMetrics;
import io.qfc.plugin.read.TableScan;
import io.trino.plugin.base.metrics.LongCount;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.DynamicFilterSnapshot;
import io.trino.spi.metrics.Metrics;
import org.jspecify.annotations.Nullable;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/// Plans the splits of a pushed aggregation once the dynamic filters on its keys are in.
final class GroupingSplitSource
        implements ConnectorSplitSource
{
    private final AggregationPlanner planner;
    private final TableScan scan;
    private final long fileCount;
    private @Nullable Iterator<ConnectorSplit> splits;
    private volatile long filesSkipped;
    private volatile boolean finished;

    GroupingSplitSource(AggregationPlanner planner, TableScan scan, long fileCount)
    {
        this.planner = planner;
        this.scan = scan;
        this.fileCount = fileCount;
    }

    @Override
    public CompletableFuture<List<ConnectorSplit>> getNextBatch(int maxSize, DynamicFilterSnapshot dynamicFilter)
    {
        if (splits == null) {
            List<GroupingSplit> planned = Failures.call("read table " + scan.table().name(), () -> planner.splits(scan, scan.dynamicFilter(dynamicFilter)));
            filesSkipped = fileCount - planned.stream().mapToLong(split -> split.files().size()).sum();
            splits = List.<ConnectorSplit>copyOf(planned).iterator();
        }
        List<ConnectorSplit> batch = ImmutableList.copyOf(Iterators.limit(splits, maxSize));
        finished |= !splits.hasNext();
        return CompletableFuture.completedFuture(batch);
    }

    @Override
    public boolean isFinished()
    {
        return finished;
    }

    @Override
    public long getRequestedDynamicFilterWaitTimeoutMillis()
    {
        return scan.dynamicFilterWaitMillis();
    }

    @Override
    public Metrics getMetrics()
    {
        return new Metrics(Map.of(ScanMetrics.FILES_SKIPPED, new LongCount(filesSkipped)));
    }

    @Override
    public void close()
    {
        finished = true;
    }
}
