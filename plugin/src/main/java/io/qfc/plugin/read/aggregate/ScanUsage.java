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

    /// What one scan has read and spared itself.
    record Totals(ScanCounters counters, long bytes, long requests, long readNanos)
    {
        static final Totals ZERO = new Totals(ScanCounters.ZERO, 0, 0, 0);

        static Totals of(ScanCounters counters, MeteredSource source)
        {
            return new Totals(counters, source.bytesRead(), source.requests(), source.readNanos());
        }

        Totals minus(Totals earlier)
        {
            return new Totals(counters.minus(earlier.counters), bytes - earlier.bytes, requests - earlier.requests, readNanos - earlier.readNanos);
        }
    }

    synchronized void addScan(Totals scan)
    {
        metrics = metrics.mergeWith(ScanMetrics.of(scan.counters(), scan.bytes(), scan.requests()));
        rows += scan.counters().rowsRead();
        bytes += scan.bytes();
        readNanos += scan.readNanos();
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
