package io.qfc.format.compute.aggregate;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.List;

/// The running state of one [AggregateFunction] for every group of a [GroupTable]. Groups are numbered from zero.
///
/// An accumulator is never given the rows that its function [skips][AggregateFunction#skipsNull]. It must not change
/// the arrays that it is given. It is not thread-safe.
public interface Accumulator
{
    /// Makes room for the groups below `capacity`, which never shrinks.
    void grow(int capacity);

    /// Adds row `i` of the arguments to group `groups[i]`.
    void add(int[] groups, RecordBatch arguments);

    /// Adds all the rows, of which there is at least one, to one group. Override it where that can be done faster.
    default void add(int group, RecordBatch arguments)
    {
        add(IdArrays.repeat(group, arguments.rowCount()), arguments);
    }

    /// Adds rows to one group from statistics that [answer][AggregateFunction#isAnsweredBy] the function.
    default void addStatistics(int group, List<ColumnStatistics> arguments)
    {
        throw new UnsupportedOperationException("statistics do not answer this function");
    }

    /// The partial state of the groups below `groupCount`, of which there is at least one, with a row for each group and
    /// a column for each [state type][AggregateFunction#stateTypes]. Adding more rows later must not change the arrays.
    /// A group without rows may hold any values, because the table never merges them.
    List<ColumnArray> exportState(int groupCount);

    /// Merges row `i` of some exported state into group `groups[i]`. Several rows may go to the same group. The state
    /// may have been stored and read back, so its columns may be flat, dictionary or constant arrays.
    void mergeState(int[] groups, RecordBatch state);

    /// The results of the groups from `firstGroup` on. If the function is [null][AggregateFunction#isNullWhenEmpty] for
    /// a group without rows, such a group may hold any value, because the table replaces it.
    ///
    /// @param rowCounts for each of the groups wanted, the number of its rows that were not skipped
    FlatArray results(int firstGroup, long[] rowCounts);

    /// The memory that the accumulator holds. It is asked after every batch, so it must not visit every group.
    long retainedBytes();
}
