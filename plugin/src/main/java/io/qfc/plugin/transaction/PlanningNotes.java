package io.qfc.plugin.transaction;

import com.google.common.collect.ImmutableSet;
import io.qfc.metastore.manifest.TableId;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;

import java.util.List;
import java.util.Set;

/// What a statement's earlier offers have shown of the operators that no table handle can carry, because the engine kept them
/// or put them over another scan. The notes guide speed and memory, and no answer depends on them.
///
/// @param joinedOrFiltered the tables whose rows the engine joins, or filters further
/// @param settledPlans those whose properties the engine has asked for. It does that once it has offered the aggregation above, if it ever will.
/// @param aggregationBytes the expected memory of the pushed aggregations, none of which can spill
public record PlanningNotes(Set<Grouping> declinedGroupings, Set<TableId> joinedOrFiltered, Set<Plan> settledPlans, long aggregationBytes)
{
    public static final PlanningNotes NONE = new PlanningNotes(Set.of(), Set.of(), Set.of(), 0);

    /// The keys of an aggregation over a table, of which there may be none.
    public record Grouping(TableId table, List<QfcColumnHandle.FromFields> keys) {}

    /// In the order of the offers.
    public List<List<QfcColumnHandle.FromFields>> declinedKeys(TableId table)
    {
        return declinedGroupings.stream().filter(grouping -> grouping.table().equals(table)).map(Grouping::keys).toList();
    }

    public PlanningNotes withDeclinedGrouping(TableId table, List<QfcColumnHandle.FromFields> keys)
    {
        return new PlanningNotes(with(declinedGroupings, new Grouping(table, keys)), joinedOrFiltered, settledPlans, aggregationBytes);
    }

    public PlanningNotes withJoinOrFilter(TableId table)
    {
        return new PlanningNotes(declinedGroupings, with(joinedOrFiltered, table), settledPlans, aggregationBytes);
    }

    public PlanningNotes withSettledPlan(Plan plan)
    {
        return new PlanningNotes(declinedGroupings, joinedOrFiltered, with(settledPlans, plan), aggregationBytes);
    }

    public PlanningNotes withAggregation(long bytes)
    {
        return new PlanningNotes(declinedGroupings, joinedOrFiltered, settledPlans, aggregationBytes + bytes);
    }

    private static <T> Set<T> with(Set<T> values, T value)
    {
        return values.contains(value) ? values : ImmutableSet.<T>builder().addAll(values).add(value).build();
    }
}
