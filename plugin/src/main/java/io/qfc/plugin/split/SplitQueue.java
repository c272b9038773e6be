package io.qfc.plugin.split;

import com.google.common.collect.ImmutableMap;
import io.qfc.plugin.read.ScanMetrics;
import io.trino.plugin.base.metrics.LongCount;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.metrics.Metrics;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/// The splits that a source has made and not yet handed out, and counts of what it has skipped. Thread-safe.
final class SplitQueue
{
    private final long fileCount;
    private final Queue<ConnectorSplit> ready = new ArrayDeque<>();

    private long filesTaken;
    private long splitsSkipped;
    private long rowsSkipped;
    private boolean allListed;
    private boolean finished;

    /// @param fileCount of the whole table
    SplitQueue(long fileCount)
    {
        this.fileCount = fileCount;
    }

    synchronized void add(ConnectorSplit split)
    {
        ready.add(split);
    }

    /// The files that are never counted here are reported as skipped.
    synchronized void countTakenFiles(long files)
    {
        filesTaken += files;
    }

    synchronized void countSkipped(long splits, long rows)
    {
        splitsSkipped += splits;
        rowsSkipped += rows;
    }

    /// No more splits will be added.
    synchronized void endListing()
    {
        allListed = true;
    }

    synchronized boolean isEmpty()
    {
        return ready.isEmpty();
    }

    synchronized List<ConnectorSplit> take(int maxSize)
    {
        List<ConnectorSplit> batch = new ArrayList<>();
        while (batch.size() < maxSize && !ready.isEmpty()) {
            batch.add(ready.remove());
        }
        finished |= allListed && ready.isEmpty();
        return batch;
    }

    /// Whether the last split has been taken, or the queue closed.
    synchronized boolean isFinished()
    {
        return finished;
    }

    synchronized Metrics metrics()
    {
        return new Metrics(ImmutableMap.of(
                ScanMetrics.FILES_SKIPPED, new LongCount(allListed ? fileCount - filesTaken : 0),
                ScanMetrics.SPLITS_SKIPPED, new LongCount(splitsSkipped),
                ScanMetrics.SPLIT_ROWS_SKIPPED, new LongCount(rowsSkipped)));
    }

    synchronized void close()
    {
        finished = true;
    }
}
