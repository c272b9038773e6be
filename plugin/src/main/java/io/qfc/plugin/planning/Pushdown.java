package io.qfc.plugin.planning;

import io.qfc.plugin.diagnostics.RecentScans;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.TableReference;
import io.qfc.plugin.read.TableScanFactory;
import io.qfc.plugin.transaction.QfcTransaction;
import io.qfc.plugin.transaction.StatementContext;
import io.trino.spi.connector.AggregateFunction;
import io.trino.spi.connector.AggregationApplicationResult;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorPartitioningHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTableProperties;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.ConstraintApplicationResult;
import io.trino.spi.connector.JoinApplicationResult;
import io.trino.spi.connector.JoinType;
import io.trino.spi.connector.LimitApplicationResult;
import io.trino.spi.connector.ProjectionApplicationResult;
import io.trino.spi.connector.SortItem;
import io.trino.spi.connector.TopNApplicationResult;
import io.trino.spi.expression.ConnectorExpression;

import java.util.List;
import java.util.Map;
import java.util.Optional;

import static java.util.Objects.requireNonNull;

/// Hands each of the engine's offers in one transaction to the rule for its kind, and keeps the notes that the rule returns.
public final class Pushdown
{
    private final QfcTransaction transaction;
    private final TableScanFactory scans;
    private final AggregationPushdown aggregations;
    private final JoinPushdown joins;
    private final RecentScans recentScans;

    public Pushdown(QfcTransaction transaction, TableScanFactory scans, AggregationPushdown aggregations, JoinPushdown joins, RecentScans recentScans)
    {
        this.transaction = requireNonNull(transaction, "transaction is null");
        this.scans = requireNonNull(scans, "scans is null");
        this.aggregations = requireNonNull(aggregations, "aggregations is null");
        this.joins = requireNonNull(joins, "joins is null");
        this.recentScans = requireNonNull(recentScans, "recentScans is null");
    }

    public Optional<ConstraintApplicationResult<ConnectorTableHandle>> filter(ConnectorSession session, Plan plan, Constraint constraint)
    {
        return keepNotes(session, FilterPushdown.apply(context(session, plan), constraint));
    }

    public Optional<ProjectionApplicationResult<ConnectorTableHandle>> project(ConnectorSession session, Plan plan, List<ConnectorExpression> projections, Map<String, ColumnHandle> assignments)
    {
        return ProjectionPushdown.apply(context(session, plan), projections, assignments);
    }

    public Optional<AggregationApplicationResult<ConnectorTableHandle>> aggregate(
            ConnectorSession session,
            Plan plan,
            List<AggregateFunction> functions,
            Map<String, ColumnHandle> assignments,
            List<List<ColumnHandle>> groupingSets)
    {
        return keepNotes(session, aggregations.apply(context(session, plan), functions, assignments, groupingSets));
    }

    public Optional<TopNApplicationResult<ConnectorTableHandle>> topN(ConnectorSession session, Plan plan, long count, List<SortItem> items, Map<String, ColumnHandle> assignments)
    {
        return TopNPushdown.apply(context(session, plan), count, items, assignments);
    }

    public Optional<LimitApplicationResult<ConnectorTableHandle>> limit(ConnectorSession session, Plan plan, long count)
    {
        return LimitPushdown.apply(context(session, plan), count);
    }

    public Optional<JoinApplicationResult<ConnectorTableHandle>> join(
            ConnectorSession session,
            JoinType type,
            ConnectorExpression condition,
            Plan left,
            Map<String, ColumnHandle> leftAssignments,
            Plan right,
            Map<String, ColumnHandle> rightAssignments)
    {
        return keepNotes(session, joins.apply(type, new JoinSide(context(session, left), leftAssignments), new JoinSide(context(session, right), rightAssignments), condition));
    }

    public Optional<ConnectorTableHandle> buckets(ConnectorSession session, Plan plan, Optional<ConnectorPartitioningHandle> wanted, List<ColumnHandle> columns)
    {
        return BucketPushdown.apply(context(session, plan), wanted, columns);
    }

    public ConnectorTableProperties properties(ConnectorSession session, Plan plan)
    {
        StatementContext statement = transaction.statement(session.getQueryId());
        statement.setNotes(statement.notes().withSettledPlan(plan));
        return new ConnectorTableProperties(plan.outputDomain().transformKeys(ColumnHandle.class::cast), BucketPushdown.partitioning(plan), Optional.empty(), List.of());
    }

    private <T> Optional<T> keepNotes(ConnectorSession session, Answer<T> answer)
    {
        transaction.statement(session.getQueryId()).setNotes(answer.notes());
        return answer.result();
    }

    private OfferContext context(ConnectorSession session, Plan plan)
    {
        TableReference table = plan.scan().table();
        return new OfferContext(session, transaction.statement(session.getQueryId()), plan, transaction.files(table), scans, recentScans.log(session, table.name()));
    }
}
