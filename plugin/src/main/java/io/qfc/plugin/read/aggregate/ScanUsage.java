package io.qfc.plugin.read.aggregate;

import io.qfc.format.scan.ScanCounters;
import io.qfc.plugin.read.ScanMetrics;
import io.qfc.plugin.storage.MeteredSource;
import io.trino.plugin.base.metrics.LongCount;
import io.trino.spi.metrics.Metrics;

import java.util.Map;

/// What the threads of one split have read and spent so far. Thread-safe.
final class ScanUsage
{
    private Metrics metrics = Metrics.EMPTY;
    private long rows;
    private long bytes;
    private long readNanos;

    synchronized void addScan(ScanCounters counters, MeteredSource source)
    {
        metrics = metrics.mergeWith(ScanMetrics.of(counters, source));
        rows += counters.rowsRead();
        bytes += source.bytesRead();
        readNanos += source.readNanos();
    }

    synchronized void add(String metric, long amount)
    {
        metrics = metrics.mergeWith(new Metrics(Map.of(metric, new LongCount(amount))));
    }

    synchronized Metrics metrics()
    {
        return metrics;
    }

    synchronized long rows()
    {
        return rows;
    }

    synchronized long bytes()
    {
        return bytes;
    }

    synchronized long readNanos()
    {
        return readNanos;
    }
}
