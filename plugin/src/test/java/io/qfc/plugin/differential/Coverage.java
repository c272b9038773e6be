package io.qfc.plugin.differential;

import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.ScanFilter;
import io.qfc.plugin.read.ScanMetrics;
import io.trino.operator.OperatorStats;
import io.trino.sql.planner.optimizations.PlanNodeSearcher;
import io.trino.sql.planner.plan.TableScanNode;
import io.trino.testing.QueryRunner;

import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;

/// Counts what qfc did itself in the queries of a differential test. A test whose queries were not pushed down compares the engine with itself.
final class Coverage
{
    private int queries;
    private int filters;
    private int computedColumns;
    private int aggregations;
    private int multiSplitAggregations;
    private int topNs;
    private int joins;

    /// @param queryCount how many queries the statement is the union of
    void add(QueryRunner runner, QueryRunner.MaterializedResultWithPlan statement, int queryCount)
    {
        queries += queryCount;
        for (Plan plan : plans(statement)) {
            filters += plan.scan().filter().equals(ScanFilter.ALL) ? 0 : 1;
            computedColumns += plan.scan().derivedColumns().stream().anyMatch(QfcColumnHandle.Computed.class::isInstance) ? 1 : 0;
            aggregations += plan.rowSource() instanceof Plan.Aggregate ? 1 : 0;
            joins += plan.scan().joins().size();
            topNs += plan instanceof Plan.TopN ? 1 : 0;
        }
        for (OperatorStats operator : runner.getCoordinator().getQueryManager().getFullQueryInfo(statement.queryId()).getQueryStats().getOperatorSummaries()) {
            boolean aggregates = operator.getConnectorMetrics().getMetrics().containsKey(ScanMetrics.AGGREGATION_PASSES);
            multiSplitAggregations += aggregates && operator.getTotalDrivers() > 1 ? 1 : 0;
        }
    }

    static List<Plan> plans(QueryRunner.MaterializedResultWithPlan statement)
    {
        return PlanNodeSearcher.searchFrom(statement.queryPlan().orElseThrow().getRoot())
                .whereIsInstanceOfAny(TableScanNode.class)
                .findAll().stream()
                .map(node -> ((QfcTableHandle) ((TableScanNode) node).getTable().connectorHandle()).plan())
                .toList();
    }

    void assertFiltersPushed(double share)
    {
        assertShare("filters", filters, share);
    }

    void assertAggregationsPushed(double share)
    {
        assertShare("aggregations", aggregations, share);
        assertShare("computed columns", computedColumns, 0.1);
        assertShare("top-Ns", topNs, 0.05);
    }

    void assertJoinsPushed(double share)
    {
        assertShare("joins", joins, share);
    }

    void assertAggregationsDivided(double share)
    {
        assertShare("aggregations of several splits", multiSplitAggregations, share);
    }

    private void assertShare(String what, int count, double share)
    {
        assertThat((double) count).as("pushed %s in %s queries", what, queries).isPositive().isGreaterThanOrEqualTo(share * queries);
    }
}
