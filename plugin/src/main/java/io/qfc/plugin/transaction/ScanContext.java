package io.qfc.plugin.transaction;

import com.google.common.collect.ImmutableList;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// What the engine's offers have given away about the operators above one statement's scans of one table. It only guides
/// the form in which rows are handed over, so a wrong guess costs time and never changes an answer. Thread-safe.
public final class ScanContext
{
    private final Set<List<QfcColumnHandle.FromFields>> declinedGroupings = new LinkedHashSet<>();
    private final Set<Plan> settledPlans = new HashSet<>();
    private boolean feedsJoinOrFilter;

    /// The engine keeps an aggregation with these keys, of which there may be none.
    public synchronized void addDeclinedGrouping(List<QfcColumnHandle.FromFields> keys)
    {
        declinedGroupings.add(ImmutableList.copyOf(keys));
    }

    public synchronized List<List<QfcColumnHandle.FromFields>> declinedGroupings()
    {
        return List.copyOf(declinedGroupings);
    }

    public synchronized void markFeedsJoinOrFilter()
    {
        feedsJoinOrFilter = true;
    }

    /// Whether the engine joins the rows, or filters them further.
    public synchronized boolean feedsJoinOrFilter()
    {
        return feedsJoinOrFilter;
    }

    public synchronized void markSettled(Plan plan)
    {
        settledPlans.add(plan);
    }

    /// Whether the engine has asked for the plan's properties. It does that once it has offered the aggregation above, if it ever will.
    public synchronized boolean isSettled(Plan plan)
    {
        return settledPlans.contains(plan);
    }
}
