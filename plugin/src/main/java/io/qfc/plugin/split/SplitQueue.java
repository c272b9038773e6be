package io.qfc.plugin.split;

import com.google.common.collect.ImmutableMap;
import io.qfc.plugin.plan.SplitWork;
import io.qfc.plugin.read.ScanMetrics;
import io.trino.plugin.base.metrics.LongCount;
import io.trino.spi.metrics.Metrics;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Queue;

/// The splits that have been generated and not yet handed out, and counts of what has been skipped. Thread-safe.
final class SplitQueue
{
    private final long fileCount;
    private final int joinPassCount;
    private final Queue<SplitWork> ready = new ArrayDeque<>();
    private long splitsAdded;
    private long filesTaken;
    private long splitsSkipped;
    private long rowsSkipped;
    private boolean allListed;

    /// @param fileCount of the whole table
    SplitQueue(long fileCount, int joinPassCount)
    {
        this.joinPassCount = joinPassCount;
        this.fileCount = fileCount;
    }

    synchronized void add(SplitWork split)
    {
        List<? extends SplitWork> passes = split.inJoinPasses(joinPassCount);
        ready.addAll(passes);
        splitsAdded += passes.size();
    }

    /// The files that are never counted here are reported as skipped.
    synchronized void countTakenFiles(long files)
    {
        filesTaken += files;
    }

    synchronized long filesTaken()
    {
        return filesTaken;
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

    /// The number of splits of the whole scan, once the listing has ended.
    synchronized OptionalLong totalSplits()
    {
        return allListed ? OptionalLong.of(splitsAdded) : OptionalLong.empty();
    }

    synchronized boolean isEmpty()
    {
        return ready.isEmpty();
    }

    synchronized List<SplitWork> take(int maxSize)
    {
        List<SplitWork> batch = new ArrayList<>();
        while (batch.size() < maxSize && !ready.isEmpty()) {
            batch.add(ready.remove());
        }
        return batch;
    }

    synchronized Metrics metrics()
    {
        return new Metrics(ImmutableMap.of(
                ScanMetrics.FILES_READ, new LongCount(filesTaken),
                ScanMetrics.FILES_SKIPPED, new LongCount(allListed ? fileCount - filesTaken : 0),
                ScanMetrics.SPLITS_SKIPPED, new LongCount(splitsSkipped),
                ScanMetrics.SPLIT_ROWS_SKIPPED, new LongCount(rowsSkipped)));
    }
}
