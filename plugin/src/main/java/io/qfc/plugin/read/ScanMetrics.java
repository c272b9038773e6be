package io.qfc.plugin.read;

import io.qfc.format.scan.ScanCounters;
import io.qfc.plugin.storage.MeteredSource;
import io.trino.plugin.base.metrics.LongCount;
import io.trino.spi.metrics.Metrics;

import java.util.Map;

/// The connector metrics of a scan, as EXPLAIN ANALYZE VERBOSE shows them.
///
/// A split source and a page source must never report the same name. A page source's values reach the coordinator
/// as the engine's classes, a split source's stay the plugin's, and merging the two fails the query.
public final class ScanMetrics
{
    public static final String FILES_READ = "filesRead";
    public static final String FILES_SKIPPED = "filesSkipped";
    public static final String SPLITS_SKIPPED = "splitsSkipped";
    public static final String SPLIT_ROWS_SKIPPED = "splitRowsSkipped";
    public static final String ZONES_SKIPPED = "zonesSkipped";
    public static final String ROWS_SKIPPED = "rowsSkipped";
    public static final String ROWS_FILTERED = "rowsFiltered";
    public static final String ROWS_GROUPED = "rowsGrouped";
    public static final String BYTES_READ = "bytesRead";
    public static final String READ_REQUESTS = "readRequests";
    public static final String AGGREGATION_PASSES = "aggregationPasses";
    /// The groups that were read from rollups.
    public static final String ROLLUP_ROWS_READ = "rollupRowsRead";
    /// The files and ranges whose results were in the cache, those whose results were not, and the size of the former.
    public static final String RESULT_CACHE_HITS = "resultCacheHits";
    public static final String RESULT_CACHE_MISSES = "resultCacheMisses";
    public static final String RESULT_CACHE_BYTES = "resultCacheBytes";
    /// CPU time of the connector's own threads, which the engine does not count.
    public static final String WORKER_CPU_NANOS = "qfcWorkerCpuNanos";

    private ScanMetrics() {}

    public static Metrics of(ScanCounters counters, MeteredSource source)
    {
        return of(counters, source.bytesRead(), source.requests());
    }

    public static Metrics of(ScanCounters counters, long bytesRead, long requests)
    {
        return new Metrics(Map.of(
                ZONES_SKIPPED, new LongCount(counters.zonesSkipped()),
                ROWS_SKIPPED, new LongCount(counters.rowsSkipped()),
                ROWS_FILTERED, new LongCount(counters.rowsFiltered()),
                BYTES_READ, new LongCount(bytesRead),
                READ_REQUESTS, new LongCount(requests)));
    }
}
