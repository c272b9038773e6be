package io.qfc.plugin.transaction;

import io.qfc.metastore.table.RowSearch;
import io.qfc.plugin.plan.Plan;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// The table whose rows a DELETE, UPDATE or MERGE changes, and what the statement searches it for. Thread-safe.
public final class ChangeTarget
{
    private final Plan plan;
    private final int stagedCount;
    /// By the split source that knows it. A retry of the query has another.
    private final Map<Object, RowSearch> searches = new ConcurrentHashMap<>();

    /// @param plan the scan of the rows to change
    /// @param stagedCount the table's [TableTransaction#stagedCount] as the statement begins
    public ChangeTarget(Plan plan, int stagedCount)
    {
        this.plan = plan;
        this.stagedCount = stagedCount;
    }

    public boolean isScannedBy(Plan other)
    {
        return plan.equals(other);
    }

    public int stagedCount()
    {
        return stagedCount;
    }

    /// Replaces what this source has said before, since its dynamic filter only narrows.
    public void setSearch(Object source, RowSearch search)
    {
        searches.put(source, search);
    }

    /// If no scan has said what it looked for, it may have been anything.
    public List<RowSearch> searches()
    {
        return searches.isEmpty() ? List.of(_ -> true) : List.copyOf(searches.values());
    }
}
