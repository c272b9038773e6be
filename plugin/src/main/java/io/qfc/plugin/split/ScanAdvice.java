package io.qfc.plugin.split;

import io.qfc.plugin.diagnostics.OfferLog;
import io.qfc.plugin.plan.PageGrouping;
import io.qfc.plugin.read.SnapshotScan;

import java.util.ArrayList;
import java.util.List;

/// Notes that a scan has run, with what would help it apart from the offers that it has declined.
///
/// @param feedsJoin whether one of the engine's joins takes the scan's rows
record ScanAdvice(OfferLog log, boolean feedsJoin)
{
    private static final int MANY_FILES = 100;
    private static final long SMALL_FILE_ROWS = 100_000;

    void logScan(SnapshotScan scan, long filesRead, PageGrouping grouping)
    {
        List<String> advice = new ArrayList<>();
        if (filesRead >= MANY_FILES && scan.snapshot().rowCount() < SMALL_FILE_ROWS * scan.snapshot().totals().fileCount()) {
            advice.add("It reads many small files, which ALTER TABLE ... EXECUTE optimize would merge.");
        }
        if (feedsJoin) {
            advice.add("Trino joins its rows. If no join is listed here, Trino has not offered it: it offers only a join of two scans of one catalog "
                    + "that have taken all that stands on them, which a subquery with ORDER BY and LIMIT often has not.");
        }
        if (grouping.mayGuess() && !scan.tableScan().plan().joins().isEmpty()) {
            advice.add("Above a join, Trino offers no aggregation that has an expression as a key or an argument, and may not offer one that mixes DISTINCT with other aggregates. "
                    + "Compute the expression in a subquery or a view below the join.");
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
