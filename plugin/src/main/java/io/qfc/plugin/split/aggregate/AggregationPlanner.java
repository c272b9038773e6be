package io.qfc.plugin.split.aggregate;

import com.google.inject.Inject;
import io.qfc.format.expression.RowPredicate;
import io.qfc.plugin.config.AggregationConfig;
import io.qfc.plugin.config.AggregationSessionProperties;
import io.qfc.plugin.expression.CompiledAggregation;
import io.qfc.plugin.plan.AggregationInput;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.SplitWork;
import io.qfc.plugin.planning.statistics.SnapshotDistributions;
import io.qfc.plugin.read.SnapshotScan;
import io.trino.spi.NodeManager;
import io.trino.spi.connector.ConnectorSession;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

import static java.util.Objects.requireNonNull;

/// Plans the splits of an aggregation: once when the engine offers it, to see whether it pays, and again when it runs.
public final class AggregationPlanner
{
    /// All files are listed before the first split is made, so their number is limited.
    private static final int MAX_INPUTS = 20_000;

    private final NodeManager nodes;
    private final int coresPerNode;

    /// The SPI does not tell how many cores a worker has. The number of threads that is configured for aggregations stands
    /// for it, which unless it is set is the coordinator's own number of cores.
    @Inject
    public AggregationPlanner(NodeManager nodes, AggregationConfig config)
    {
        this.nodes = requireNonNull(nodes, "nodes is null");
        this.coresPerNode = config.getThreads();
    }

    /// The memory that the aggregation is expected to take on a node. Empty if pushing it down does not pay.
    public OptionalLong memoryIfWorthwhile(ConnectorSession session, SnapshotScan scan, Plan.Aggregate aggregate)
    {
        CompiledAggregation compiled = CompiledAggregation.of(aggregate, scan.tableScan().compiler());
        Optional<List<FileGroup>> groups = AggregationInputPlanner.plan(scan, compiled, RowPredicate.TRUE, MAX_INPUTS);
        if (groups.isEmpty()) {
            return OptionalLong.empty();
        }
        AggregationCostModel model = costModel(session);
        List<AggregationCostModel.PlannedSplit> splits = planSplits(model, scan, compiled, groups.orElseThrow());
        return model.isWorthwhile(splits) ? OptionalLong.of(model.expectedNodeBytes(splits)) : OptionalLong.empty();
    }

    /// @param dynamicFilter on the keys
    public List<SplitWork.Groups> splits(ConnectorSession session, SnapshotScan scan, Plan.Aggregate aggregate, RowPredicate dynamicFilter)
    {
        CompiledAggregation compiled = CompiledAggregation.of(aggregate, scan.tableScan().compiler());
        List<FileGroup> groups = AggregationInputPlanner.plan(scan, compiled, dynamicFilter, Long.MAX_VALUE).orElseThrow();

        List<SplitWork.Groups> splits = new ArrayList<>();
        for (AggregationCostModel.PlannedSplit split : planSplits(costModel(session), scan, compiled, groups)) {
            List<AggregationInput> inputs = groups.subList(split.firstSet(), split.endSet()).stream().flatMap(group -> group.inputs(scan)).toList();
            splits.add(new SplitWork.Groups(inputs, split.memoryBytes(), split.maxThreads()));
        }
        return splits;
    }

    private static List<AggregationCostModel.PlannedSplit> planSplits(AggregationCostModel model, SnapshotScan scan, CompiledAggregation compiled, List<FileGroup> groups)
    {
        GroupMemory memory = new GroupMemory(compiled, new SnapshotDistributions(scan));
        return model.planSplits(groups.stream().map(FileGroup::size).toList(), memory::bytes);
    }

    private AggregationCostModel costModel(ConnectorSession session)
    {
        return new AggregationCostModel(
                AggregationSessionProperties.maxMemory(session).toBytes(),
                AggregationSessionProperties.maxSingleNodeRows(session),
                AggregationSessionProperties.minSplitRows(session),
                AggregationSessionProperties.minMorselRows(session),
                Math.max(1, nodes.getWorkerNodes().size()),
                coresPerNode);
    }
}
