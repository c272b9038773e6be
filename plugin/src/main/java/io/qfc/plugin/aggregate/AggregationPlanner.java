package io.qfc.plugin.aggregate;

import com.google.inject.Inject;
import io.qfc.format.expression.RowPredicate;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.catalog.Snapshots;
import io.qfc.plugin.config.AggregationSessionProperties;
import io.qfc.plugin.handle.Grouping;
import io.qfc.plugin.handle.GroupingSplit;
import io.qfc.plugin.handle.QfcTableHandle;
import io.qfc.plugin.read.TableScan;
import io.qfc.plugin.read.TableScans;
import io.qfc.plugin.statistics.SnapshotDistributions;
import io.trino.spi.NodeManager;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplitSource;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

import static java.util.Objects.requireNonNull;

/// Divides a pushed aggregation into splits, and says whether pushing it pays.
///
/// The engine cannot finish a partial aggregation of ours, so each group must come from one split,
/// and a split runs on one node. Workers are taken to have as many cores as the coordinator.
public final class AggregationPlanner
{
    /// All files are listed before the first split is made, so their number is limited.
    private static final int MAX_ENTRIES = 20_000;
    private static final int SPLITS_PER_CORE = 4;
    /// Portions are packed into one split until it has this many rows, if its groups still fit.
    private static final long MIN_SPLIT_ROWS = 1 << 19;
    private static final long MIN_SPLIT_MEMORY_BYTES = 8 << 20;
    /// A further thread is used only if every table could be this many times its expected size.
    private static final int HEADROOM = 2;
    /// A node aggregates its allowance of rows alone only if it can put this many threads on them.
    private static final int FULL_ALLOWANCE_THREADS = 8;
    /// How much more than its even share of the rows a thread may get. Ours spend less on each row than the engine does.
    private static final double MAX_IMBALANCE = 1.5;

    private final Snapshots snapshots;
    private final TableScans scans;
    private final NodeManager nodes;
    private final int cores = Runtime.getRuntime().availableProcessors();

    @Inject
    public AggregationPlanner(Snapshots snapshots, TableScans scans, NodeManager nodes)
    {
        this.snapshots = requireNonNull(snapshots, "snapshots is null");
        this.scans = requireNonNull(scans, "scans is null");
        this.nodes = requireNonNull(nodes, "nodes is null");
    }

    /// The memory that a table's pushed aggregation is expected to take on a node. Empty if pushing does
    /// not pay, because a split's groups would not fit in memory or it has too much of the work.
    public OptionalLong expectedMemory(ConnectorSession session, QfcTableHandle table)
    {
        List<Share> shares = plan(scans.start(session, table), RowPredicate.TRUE, MAX_ENTRIES).orElse(List.of());
        double evenWork = (double) shares.stream().mapToLong(share -> share.portion().work()).sum() / clusterCores();
        double allowance = (double) AggregationSessionProperties.maxSingleNodeRows(session) / FULL_ALLOWANCE_THREADS;
        boolean pays = !shares.isEmpty() && shares.stream().allMatch(share -> share.expectedBytes() <= share.memoryBytes()
                && share.portion().work() <= Math.max(allowance * Math.min(share.threads(), FULL_ALLOWANCE_THREADS), MAX_IMBALANCE * evenWork * share.threads()));
        if (!pays) {
            return OptionalLong.empty();
        }
        double bytes = shares.stream()
                .map(share -> share.expectedBytes() * share.threads())
                .sorted(Comparator.reverseOrder())
                .limit((long) SPLITS_PER_CORE * cores)
                .reduce(0.0, Double::sum);
        return OptionalLong.of(Math.min((long) bytes, AggregationSessionProperties.maxMemory(session).toBytes()));
    }

    public ConnectorSplitSource splitSource(TableScan scan)
    {
        return new GroupingSplitSource(this, scan, snapshots.get(scan.table()).totals().fileCount());
    }

    /// At least one split, since an aggregation without keys has a row even for no input.
    ///
    /// @param dynamicFilter on the keys
    List<GroupingSplit> splits(TableScan scan, RowPredicate dynamicFilter)
    {
        return plan(scan, dynamicFilter, Long.MAX_VALUE).orElseThrow().stream()
                .map(share -> new GroupingSplit(
                        share.portion().files().stream().map(scan::describe).toList(),
                        share.portion().standIns().stream().map(InputStatistics::encode).toList(),
                        share.memoryBytes(),
                        share.threads()))
                .toList();
    }

    private Optional<List<Share>> plan(TableScan scan, RowPredicate dynamicFilter, long maxEntries)
    {
        Snapshot snapshot = snapshots.get(scan.table());
        Grouping grouping = scan.table().pushdown().grouping().orElseThrow();
        CompiledGrouping compiled = CompiledGrouping.of(grouping, scan.expressions());
        GroupMemory memory = new GroupMemory(compiled, new SnapshotDistributions(snapshot, scan));
        return Survey.portions(snapshot, compiled, scan.filter(), dynamicFilter, maxEntries).map(portions -> {
            long rows = portions.stream().mapToLong(Portion::rows).sum();
            long nodeBytes = AggregationSessionProperties.maxMemory(scan.session()).toBytes();
            long leastBytes = Math.min(nodeBytes, MIN_SPLIT_MEMORY_BYTES);
            long rowsThatFit = (long) (rows * Math.min(1, leastBytes / (1 + memory.bytes(rows, 1))));
            List<Portion> packed = pack(portions, Math.min(rowsThatFit, Math.max(MIN_SPLIT_ROWS, rows / (SPLITS_PER_CORE * clusterCores()))));
            long splitBytes = Math.max(leastBytes, nodeBytes / Math.min(packed.size(), SPLITS_PER_CORE * cores));
            return packed.stream().map(portion -> {
                double expectedBytes = memory.bytes(portion.rows(), (double) portion.rows() / Math.max(1, rows));
                long tablesThatFit = (long) (splitBytes / (HEADROOM * expectedBytes + 1));
                return new Share(portion, expectedBytes, splitBytes, Math.clamp(Math.min(tablesThatFit, portion.work() / Morsel.MIN_ROWS), 1, cores));
            }).toList();
        });
    }

    private static List<Portion> pack(List<Portion> portions, long splitRows)
    {
        List<Portion> packed = new ArrayList<>(List.of(new Portion()));
        for (Portion portion : portions) {
            if (packed.getLast().rows() > 0 && packed.getLast().rows() + portion.rows() > splitRows) {
                packed.add(new Portion());
            }
            packed.getLast().addAll(portion);
        }
        return packed;
    }

    private long clusterCores()
    {
        return (long) cores * Math.max(1, nodes.getWorkerNodes().size());
    }

    /// A split to be.
    private record Share(Portion portion, double expectedBytes, long memoryBytes, int threads) {}
}
