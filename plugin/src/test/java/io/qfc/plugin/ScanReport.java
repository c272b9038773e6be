package io.qfc.plugin;

import io.qfc.plugin.read.ScanMetrics;
import io.trino.Session;
import io.trino.execution.QueryInfo;
import io.trino.operator.OperatorStats;
import io.trino.spi.metrics.Count;
import io.trino.testing.MaterializedResult;
import io.trino.testing.QueryRunner;

import java.util.List;

/// A query's result, and what its scans did to get it.
public record ScanReport(MaterializedResult result, List<OperatorStats> scans)
{
    /// Runs the query with the caches of segments and of results off, so that every segment it needs counts as read.
    public static ScanReport of(QueryRunner runner, Session session, String sql)
    {
        return withCachedResults(runner, Session.builder(session).setCatalogSessionProperty("qfc", "result_cache_enabled", "false").build(), sql);
    }

    /// Leaves the result cache as the session has it.
    public static ScanReport withCachedResults(QueryRunner runner, Session session, String sql)
    {
        Session uncached = Session.builder(session).setCatalogSessionProperty("qfc", "segment_cache_enabled", "false").build();
        QueryRunner.MaterializedResultWithPlan run = runner.executeWithPlan(uncached, sql);
        QueryInfo query = runner.getCoordinator().getQueryManager().getFullQueryInfo(run.queryId());
        return new ScanReport(
                run.result(),
                query.getQueryStats().getOperatorSummaries().stream().filter(operator -> operator.getOperatorType().contains("Scan")).toList());
    }

    /// The total of one of [ScanMetrics].
    public long metric(String name)
    {
        return scans.stream()
                .mapToLong(scan -> scan.getConnectorMetrics().getMetrics().get(name) instanceof Count<?> count ? count.getTotal() : 0)
                .sum();
    }

    /// The rows that statistics ruled out, with whole splits or within them.
    public long rowsSkipped()
    {
        return metric(ScanMetrics.SPLIT_ROWS_SKIPPED) + metric(ScanMetrics.ROWS_SKIPPED);
    }

    /// The rows of data files that were neither skipped nor answered by a shortcut.
    public long rowsScanned()
    {
        return scans.stream().mapToLong(OperatorStats::getPhysicalInputPositions).sum();
    }

    public long bytesRead()
    {
        return scans.stream().mapToLong(scan -> scan.getPhysicalInputDataSize().toBytes()).sum();
    }

    /// The rows that the connector handed to the engine.
    public long rowsReturned()
    {
        return scans.stream().mapToLong(OperatorStats::getInputPositions).sum();
    }

    public long splits()
    {
        return scans.stream().mapToLong(OperatorStats::getTotalDrivers).sum();
    }
}
