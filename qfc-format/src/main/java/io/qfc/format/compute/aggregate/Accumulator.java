package io.qfc.format.compute.aggregate;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.statistics.ColumnStatistics;

/// The running state of an aggregate of one column, for every group. It is never given a null value.
interface Accumulator
{
    /// Makes room for the groups below `capacity`, which never shrinks.
    void grow(int capacity);

    /// Adds each value to the group of its row.
    void add(int[] groups, ColumnArray values);

    /// Adds all the values, of which there is at least one, to one group.
    default void add(int group, ColumnArray values)
    {
        add(Ids.repeat(group, values.length()), values);
    }

    /// Adds rows that are not all null, from statistics that [answer][AggregateKind#isAnsweredBy] this aggregate.
    void add(int group, ColumnStatistics statistics);

    /// Adds group `i` of another accumulator of the same aggregate to `groups[i]`.
    void merge(Accumulator other, int[] groups);

    /// The results of the groups from `first` on. The slots of groups without values are arbitrary.
    ///
    /// @param counts how many values each of those groups has
    FlatArray results(AggregateKind kind, int first, long[] counts);

    long retainedBytes();
}
