package io.qfc.plugin.split;

import com.google.inject.Inject;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.plugin.catalog.Snapshots;
import io.qfc.plugin.catalog.StatementContext;
import io.qfc.plugin.catalog.Transactions;
import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.handle.FileSelection;
import io.qfc.plugin.handle.Plan;
import io.qfc.plugin.handle.QfcTableHandle;
import io.qfc.plugin.handle.ScanFilter;
import io.qfc.plugin.handle.SplitWork;
import io.qfc.plugin.procedure.Compaction;
import io.qfc.plugin.read.SnapshotScan;
import io.qfc.plugin.read.TableScans;
import io.qfc.plugin.split.aggregate.AggregationPlanner;
import io.trino.spi.NodeManager;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplitManager;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.Constraint;
import jakarta.annotation.PreDestroy;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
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
    /// As many as Trino has worker threads. They share the cores to the end of a scan, and more would only open the files more often.
    private static final int SPLITS_PER_CORE = 2;
    /// An aggregation over so few files is planned in less time than it takes to hand the work to another thread.
    private static final int MAX_FILES_PLANNED_IN_PLACE = 100;

    private final Snapshots snapshots;
    private final TableScans scans;
    private final Transactions transactions;
    private final NodeManager nodes;
    private final AggregationPlanner aggregations;
    /// Each split source has a bounded number of tasks here at a time.
    private final ExecutorService executor = Executors.newCachedThreadPool(daemonThreadsNamed("qfc-splits-%s"));

    @Inject
    public QfcSplitManager(Snapshots snapshots, TableScans scans, Transactions transactions, NodeManager nodes, AggregationPlanner aggregations)
    {
        this.snapshots = requireNonNull(snapshots, "snapshots is null");
        this.scans = requireNonNull(scans, "scans is null");
        this.transactions = requireNonNull(transactions, "transactions is null");
        this.nodes = requireNonNull(nodes, "nodes is null");
        this.aggregations = requireNonNull(aggregations, "aggregations is null");
    }

    @Override
    public ConnectorSplitSource getSplits(
            ConnectorTransactionHandle transaction,
            ConnectorSession session,
            ConnectorTableHandle table,
            Set<ColumnHandle> dynamicFilterColumns,
            Constraint constraint)
    {
        Plan plan = ((QfcTableHandle) table).plan();
        return Failures.call("read table " + plan.scan().table().name(), () -> {
            SnapshotScan scan = scans.start(session, plan.scan(), snapshots.files(plan.scan().table()));
            SplitPlacement placement = new SplitPlacement(nodes.getWorkerNodes());
            if (plan.rowSource() instanceof Plan.Aggregate aggregate) {
                return aggregationSplits(scan, aggregate, placement);
            }
            Optional<List<DataFile>> incrementalFiles = transactions.findStatement(transaction, session.getQueryId()).flatMap(StatementContext::incrementalFiles);
            return rowSplits(scan, plan, incrementalFiles, placement);
        });
    }

    private ConnectorSplitSource aggregationSplits(SnapshotScan scan, Plan.Aggregate aggregate, SplitPlacement placement)
    {
        SplitGenerator generator = (queue, _, dynamicFilter) -> {
            for (SplitWork.Groups split : aggregations.splits(scan, aggregate, dynamicFilter)) {
                queue.add(split);
                queue.countTakenFiles(split.files().size());
            }
            queue.endListing();
        };
        Executor planner = scan.snapshot().totals().fileCount() <= MAX_FILES_PLANNED_IN_PLACE ? directExecutor() : executor;
        return new QfcSplitSource(scan, generator, placement, planner, usesDynamicFilters(scan), Optional.empty());
    }

    private ConnectorSplitSource rowSplits(SnapshotScan scan, Plan plan, Optional<List<DataFile>> incrementalFiles, SplitPlacement placement)
    {
        Optional<List<DataFile>> rewrittenFiles = switch (plan.scan().files()) {
            case FileSelection.Matching _ -> Optional.empty();
            case FileSelection.Compaction(ScanFilter filter, long smallFileBytes) ->
                    Optional.of(Compaction.choose(scan.matchingFiles(filter), scan.snapshot().definition(), smallFileBytes));
        };
        Iterator<DataFile> files = rewrittenFiles.or(() -> incrementalFiles)
                .map(chosen -> scan.withMatchingPaths(chosen.iterator()))
                .orElseGet(scan::matchingFiles);

        // The SPI does not tell how many cores a worker has, so this assumes as many as the coordinator's.
        long wantedSplits = (long) SPLITS_PER_CORE * Runtime.getRuntime().availableProcessors() * placement.nodeCount();
        FileSplitter splitter = new FileSplitter(scan, scan.snapshot().rowCount() / wantedSplits);
        SplitGenerator generator = switch (plan) {
            case Plan.TopN topN -> new TopNSplitGenerator(scan, topN, files, splitter, executor);
            case Plan.Limit limit -> new RangeSplitGenerator(scan.tableScan(), files, limit.count(), splitter, executor);
            case Plan.Scan _ -> new RangeSplitGenerator(scan.tableScan(), files, Long.MAX_VALUE, splitter, executor);
            case Plan.Aggregate _ -> throw new IllegalArgumentException("An aggregation has splits of groups");
        };
        // The engine passes no dynamic filter through a top-N, so none is awaited.
        return new QfcSplitSource(scan, generator, placement, executor, !(plan instanceof Plan.TopN) && usesDynamicFilters(scan), rewrittenFiles);
    }

    private static boolean usesDynamicFilters(SnapshotScan scan)
    {
        return ScanSessionProperties.isDynamicFilterPushdownEnabled(scan.tableScan().session());
    }

    @PreDestroy
    public void shutdown()
    {
        executor.shutdownNow();
    }
}
