package io.qfc.plugin.split.aggregate;

import com.google.inject.Inject;
import io.qfc.format.expression.RowPredicate;
import io.qfc.plugin.config.AggregationConfig;
import io.qfc.plugin.config.AggregationSessionProperties;
import io.qfc.plugin.diagnostics.DeclinedException;
import io.qfc.plugin.diagnostics.OfferLog;
import io.qfc.plugin.expression.CompiledAggregation;
import io.qfc.plugin.plan.AggregationInput;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.SplitWork;
import io.qfc.plugin.planning.statistics.SnapshotDistributions;
import io.qfc.plugin.read.SnapshotScan;
import io.qfc.plugin.rollup.BoundRollup;
import io.trino.spi.NodeManager;
import io.trino.spi.connector.ConnectorSession;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.Objects.requireNonNull;

/// Plans the splits of an aggregation: once when the engine offers it, to see whether it pays, and again when it runs.
public final class AggregationPlanner
{
    public static final String RAISE_MEMORY = "Group by fewer or coarser keys, or raise the session property aggregation_max_memory.";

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

    /// @param nodeBytes the memory that the aggregation is expected to take on a node
    public record Estimate(int splitCount, long nodeBytes) {}

    /// @throws DeclinedException if pushing the aggregation down does not pay
    public Estimate estimate(ConnectorSession session, SnapshotScan scan, Plan.Aggregate aggregate, OfferLog log)
            throws DeclinedException
    {
        CompiledAggregation compiled = CompiledAggregation.of(aggregate, scan.tableScan().compiler());
        List<FileGroup> groups = AggregationInputPlanner.plan(scan, compiled, rollups(session, scan), RowPredicate.TRUE, MAX_INPUTS)
                .orElseThrow(() -> new DeclinedException("It would read more than %s files.".formatted(MAX_INPUTS), "Run ALTER TABLE ... EXECUTE optimize."));

        AggregationCostModel model = costModel(session);
        List<AggregationCostModel.PlannedSplit> splits = planSplits(model, scan, compiled, groups);
        if (model.hasTooManyGroups(splits)) {
            Optional<AggregationCostModel.PlannedRanges> ranges = new KeyRangePlanner(scan, compiled, RowPredicate.TRUE).planIfWorthwhile(model);
            if (ranges.isPresent()) {
                return new Estimate(ranges.orElseThrow().splitCount(), ranges.orElseThrow().expectedNodeBytes());
            }
        }
        if (!splits.stream().allMatch(AggregationCostModel.PlannedSplit::fitsMemory)) {
            throw new DeclinedException("Its groups might not fit in the memory for them.", RAISE_MEMORY);
        }
        if (!model.isWorthwhile(splits)) {
            suggestRollup(session, log, scan, aggregate, compiled, groups);
            throw new DeclinedException(
                    "Too many of its rows would go to one node or thread, since each group has to come from one split.",
                    "Partition or bucket the table by one of the keys, or raise the session property aggregation_max_single_node_rows.");
        }
        return new Estimate(splits.size(), model.expectedNodeBytes(splits));
    }

    /// @param dynamicFilter on the keys
    /// @param oneSplit whether there must be just one, though filters since the estimate may have set more files apart
    public List<SplitWork.Groups> splits(ConnectorSession session, SnapshotScan scan, Plan.Aggregate aggregate, RowPredicate dynamicFilter, boolean oneSplit, OfferLog log)
    {
        CompiledAggregation compiled = CompiledAggregation.of(aggregate, scan.tableScan().compiler());
        List<FileGroup> groups = AggregationInputPlanner.plan(scan, compiled, rollups(session, scan), dynamicFilter, Long.MAX_VALUE).orElseThrow();

        AggregationCostModel model = costModel(session);
        List<AggregationCostModel.PlannedSplit> planned = planSplits(model, scan, compiled, groups);
        if (!oneSplit && model.hasTooManyGroups(planned)) {
            Optional<List<SplitWork.Groups>> ranges = new KeyRangePlanner(scan, compiled, dynamicFilter).splits(model);
            if (ranges.isPresent()) {
                return ranges.orElseThrow();
            }
        }

        List<SplitWork.Groups> splits = new ArrayList<>();
        for (AggregationCostModel.PlannedSplit split : planned) {
            List<AggregationInput> inputs = groups.subList(split.firstFileGroup(), split.endFileGroup()).stream().flatMap(FileGroup::inputs).toList();
            splits.add(new SplitWork.Groups(inputs, split.memoryBytes(), split.maxThreads(), List.of()));
        }
        RollupAdvice.logUsed(log, scan, usedRollups(splits));
        suggestRollup(session, log, scan, aggregate, compiled, groups);
        return oneSplit ? List.of(join(splits)) : splits;
    }

    private static List<BoundRollup> rollups(ConnectorSession session, SnapshotScan scan)
    {
        return AggregationSessionProperties.isRollupsEnabled(session) ? scan.tableScan().rollups() : List.of();
    }

    private static Set<Long> usedRollups(List<SplitWork.Groups> splits)
    {
        return splits.stream()
                .flatMap(split -> split.inputs().stream())
                .flatMap(input -> input instanceof AggregationInput.Rollup rollup ? Stream.of(rollup.rollupId()) : Stream.empty())
                .collect(toImmutableSet());
    }

    /// A small scan is quick without a rollup.
    private static void suggestRollup(ConnectorSession session, OfferLog log, SnapshotScan scan, Plan.Aggregate aggregate, CompiledAggregation compiled, List<FileGroup> groups)
    {
        InputSize size = groups.stream().map(FileGroup::size).reduce(InputSize.ZERO, InputSize::plus);
        boolean usesNone = size.rollupOpeningWork() == 0;
        if (AggregationSessionProperties.isRollupsEnabled(session) && usesNone && size.work() > 0 && size.rows() >= AggregationSessionProperties.minSplitRows(session)) {
            RollupAdvice.logMissing(log, scan, aggregate, compiled);
        }
    }

    private static SplitWork.Groups join(List<SplitWork.Groups> splits)
    {
        List<AggregationInput> inputs = splits.stream().flatMap(split -> split.inputs().stream()).toList();
        return new SplitWork.Groups(inputs, splits.getFirst().memoryBytes(), splits.stream().mapToInt(SplitWork.Groups::maxThreads).max().orElseThrow(), List.of());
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
