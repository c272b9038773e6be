package io.qfc.plugin.split;

import io.qfc.plugin.diagnostics.OfferLog;
import io.qfc.plugin.plan.PageGrouping;
import io.qfc.plugin.read.SnapshotScan;

import java.util.ArrayList;
import java.util.List;

/// Notes that a scan has run, with what would help it apart from the offers that it has declined.
final class ScanAdvice
{
    private static final int MANY_FILES = 100;
    private static final long SMALL_FILE_ROWS = 100_000;

    private ScanAdvice() {}

    static void log(OfferLog log, SnapshotScan scan, long filesRead, PageGrouping grouping)
    {
        List<String> advice = new ArrayList<>();
        if (filesRead >= MANY_FILES && scan.snapshot().rowCount() < SMALL_FILE_ROWS * scan.snapshot().totals().fileCount()) {
            advice.add("It reads many small files, which ALTER TABLE ... EXECUTE optimize would merge.");
        }
        if (grouping.mayGuess()) {
            advice.add("If the query aggregates: Trino offers no aggregation above CASE or a declined column, nor with FILTER, grouping sets or a constant argument. "
                    + "Write count_if(c) to count where a condition holds, and value_at_quantile(tdigest_agg(x), q) for approx_percentile(x, q).");
        }

        if (advice.isEmpty()) {
            log.taken("scan");
        }
        else {
            log.taken("scan", String.join(" ", advice));
        }
    }
}
