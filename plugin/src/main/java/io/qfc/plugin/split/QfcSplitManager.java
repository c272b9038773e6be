package io.qfc.plugin.split;

import com.google.inject.Inject;
import io.qfc.plugin.changes.ChangeSplitSource;
import io.qfc.plugin.changes.TableChanges;
import io.qfc.plugin.config.AggregationSessionProperties;
import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.diagnostics.OfferLog;
import io.qfc.plugin.diagnostics.RecentScans;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.foreign.ForeignScans;
import io.qfc.plugin.foreign.ForeignTableHandle;
import io.qfc.plugin.plan.PageGrouping;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.SplitWork;
import io.qfc.plugin.read.ReadOptions;
import io.qfc.plugin.read.SnapshotScan;
import io.qfc.plugin.read.TableScanFactory;
import io.qfc.plugin.split.aggregate.AggregationPlanner;
import io.qfc.plugin.transaction.QfcTransaction;
import io.qfc.plugin.transaction.QfcTransactionManager;
import io.qfc.plugin.transaction.StatementContext;
import io.trino.spi.NodeManager;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplitManager;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.Constraint;
import io.trino.spi.function.table.ConnectorTableFunctionHandle;
import jakarta.annotation.PreDestroy;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

import static com.google.common.util.concurrent.MoreExecutors.directExecutor;
import static io.airlift.concurrent.Threads.daemonThreadsNamed;
import static java.util.Objects.requireNonNull;

/// Chooses how the splits of a [Plan] are generated.
public final class QfcSplitManager
        implements ConnectorSplitManager
{
    /// An aggregation over so few files is planned in less time than it takes to hand the work to another thread.
    private static final int MAX_FILES_PLANNED_IN_PLACE = 100;

    /// An aggregation of fewer rows gains less from a node's cached results than from going to the least busy node.
    private static final long MIN_ROWS_FOR_RESULT_AFFINITY = 100_000;

    private final TableScanFactory scans;
    private final QfcTransactionManager transactions;
    private final NodeManager nodes;
    private final AggregationPlanner aggregations;
    private final RecentScans recentScans;
    private final ForeignScans foreignScans;
    /// Each split source has a bounded number of tasks here at a time.
    private final ExecutorService executor = Executors.newCachedThreadPool(daemonThreadsNamed("qfc-splits-%s"));

    @Inject
    public QfcSplitManager(TableScanFactory scans, QfcTransactionManager transactions, NodeManager nodes, AggregationPlanner aggregations, RecentScans recentScans, ForeignScans foreignScans)
    {
        this.scans = requireNonNull(scans, "scans is null");
        this.transactions = requireNonNull(transactions, "transactions is null");
        this.nodes = requireNonNull(nodes, "nodes is null");
        this.aggregations = requireNonNull(aggregations, "aggregations is null");
        this.recentScans = requireNonNull(recentScans, "recentScans is null");
        this.foreignScans = requireNonNull(foreignScans, "foreignScans is null");
    }

    @Override
    public ConnectorSplitSource getSplits(
            ConnectorTransactionHandle transactionHandle,
            ConnectorSession session,
            ConnectorTableHandle table,
            Set<ColumnHandle> dynamicFilterColumns,
            Constraint constraint)
    {
        if (table instanceof ForeignTableHandle files) {
            return foreignScans.splits(session, files, new SplitPlacement(nodes.getWorkerNodes()).wantedSplits(), ScanSessionProperties.maxSplitSize(session).toBytes(), executor);
        }
        Plan plan = ((QfcTableHandle) table).plan();
        return Failures.call("read table " + plan.scan().table().name(), () -> {
            QfcTransaction transaction = transactions.get(transactionHandle);
            SnapshotScan scan = scans.start(ReadOptions.of(session), plan.scan(), transaction.files(plan.scan().table()));
            SplitPlacement placement = new SplitPlacement(nodes.getWorkerNodes());
            if (plan.rowSource() instanceof Plan.Aggregate aggregate) {
                boolean seeksResults = AggregationSessionProperties.isResultCacheEnabled(session) && scan.snapshot().rowCount() >= MIN_ROWS_FOR_RESULT_AFFINITY;
                return aggregationSplits(session, scan, aggregate, plan.guaranteed(), seeksResults ? placement.forResultsOf(aggregate) : placement);
            }
            StatementContext statement = transaction.statement(session.getQueryId());
            return new RowSplits(session, statement, plan, scan, executor).source(placement, !dynamicFilterColumns.isEmpty(), log(session, plan));
        });
    }

    @Override
    public ConnectorSplitSource getSplits(ConnectorTransactionHandle transactionHandle, ConnectorSession session, ConnectorTableFunctionHandle function)
    {
        TableChanges.Call call = (TableChanges.Call) function;
        return new ChangeSplitSource(transactions.get(transactionHandle).table(call.table().id()), call, executor);
    }

    private ConnectorSplitSource aggregationSplits(ConnectorSession session, SnapshotScan scan, Plan.Aggregate aggregate, boolean guaranteed, SplitPlacement placement)
    {
        SplitGenerator generator = (queue, _, dynamicFilter) -> {
            for (SplitWork.Groups split : aggregations.splits(session, scan, aggregate, dynamicFilter, guaranteed, log(session, aggregate))) {
                queue.add(split);
                queue.countTakenFiles(split.files().size());
            }
            queue.endListing();
        };
        Executor planner = scan.snapshot().totals().fileCount() <= MAX_FILES_PLANNED_IN_PLACE ? directExecutor() : executor;
        OptionalLong waitMillis = guaranteed ? OptionalLong.empty() : QfcSplitSource.dynamicFilterWaitMillis(session);
        return new QfcSplitSource(scan, generator, placement, planner, waitMillis, Optional.empty(), PageGrouping.NONE, new ScanAdvice(log(session, aggregate), false));
    }

    private OfferLog log(ConnectorSession session, Plan plan)
    {
        return recentScans.log(session, plan.scan().table().name());
    }

    @PreDestroy
    public void shutdown()
    {
        executor.shutdownNow();
    }
}
