package io.qfc.plugin.split;

import com.google.inject.Inject;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.aggregate.AggregationPlanner;
import io.qfc.plugin.catalog.Snapshots;
import io.qfc.plugin.catalog.StatementContext;
import io.qfc.plugin.catalog.Transactions;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.handle.QfcTableHandle;
import io.qfc.plugin.read.TableScan;
import io.qfc.plugin.read.TableScans;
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
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

import static io.airlift.concurrent.Threads.daemonThreadsNamed;
import static java.util.Objects.requireNonNull;

public final class QfcSplitManager
        implements ConnectorSplitManager
{
    /// As many as Trino has worker threads. They share the cores to the end of a scan, and more would only open the files more often.
    private static final int SPLITS_PER_CORE = 2;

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
    public ConnectorSplitSource getSplits(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorTableHandle handle, Set<ColumnHandle> dynamicFilterColumns, Constraint constraint)
    {
        QfcTableHandle table = (QfcTableHandle) handle;
        return Failures.call("read table " + table.name(), () -> {
            Snapshot snapshot = snapshots.get(table);
            TableScan scan = scans.start(session, table);
            if (table.pushdown().grouping().isPresent()) {
                return aggregations.splitSource(scan);
            }
            // Workers are taken to have as many cores as the coordinator
            long wantedSplits = (long) SPLITS_PER_CORE * Runtime.getRuntime().availableProcessors() * Math.max(1, nodes.getWorkerNodes().size());
            FileSplitter splitter = new FileSplitter(scan, snapshot.rowCount() / wantedSplits);
            if (table.pushdown().ordering().isPresent()) {
                return new TopNSplitSource(scan, files(transaction, scan, snapshot), snapshot.totals().fileCount(), splitter, executor);
            }
            return new QfcSplitSource(scan, files(transaction, scan, snapshot), snapshot.totals().fileCount(), splitter, executor);
        });
    }

    private Iterator<DataFile> files(ConnectorTransactionHandle transaction, TableScan scan, Snapshot snapshot)
    {
        Iterator<DataFile> files = Optional.ofNullable(scan.table().rewrittenFiles())
                .or(() -> transactions.findStatement(transaction, scan.session().getQueryId()).flatMap(StatementContext::incrementalFiles))
                .map(List::iterator)
                .orElseGet(() -> snapshot.files(scan.filter()));
        return snapshots.filterByPath(scan.table(), files);
    }

    @PreDestroy
    public void shutdown()
    {
        executor.shutdownNow();
    }
}
