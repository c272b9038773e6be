package io.qfc.metastore.table;

import com.google.common.collect.ImmutableList;

import java.util.List;

/// The rows that one commit has inserted and deleted.
public record CommitChanges(Commit commit, List<ChangedRows> rows)
{
    public CommitChanges
    {
        rows = ImmutableList.copyOf(rows);
    }
}
