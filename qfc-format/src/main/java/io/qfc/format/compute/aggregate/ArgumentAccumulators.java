package io.qfc.format.compute.aggregate;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.RowMask;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;

import static io.airlift.slice.SizeOf.sizeOf;
import static java.util.Objects.requireNonNull;

/// The accumulators of all the functions that have the same [ArgumentColumns]. It counts and removes the rows that
/// they skip, and decodes the columns once for all of them.
final class ArgumentAccumulators
{
    private final ArgumentColumns columns;
    private final Map<AggregateFunction, Accumulator> accumulators = new LinkedHashMap<>();
    /// The accumulators of the functions that have state, which are the only ones that need values.
    private final Map<AggregateFunction, Accumulator> stateful = new LinkedHashMap<>();
    private int capacity;
    /// The number of skipped rows of each group. It is not allocated until a row is skipped.
    private long[] skippedRowCounts = {};

    ArgumentAccumulators(ArgumentColumns columns, Set<AggregateFunction> functions)
    {
        this.columns = columns;
        for (AggregateFunction function : functions) {
            Accumulator accumulator = function.newAccumulator();
            accumulators.put(function, accumulator);
            if (!function.stateTypes().isEmpty()) {
                stateful.put(function, accumulator);
            }
        }
    }

    Collection<Accumulator> accumulators()
    {
        return accumulators.values();
    }

    void grow(int newCapacity)
    {
        capacity = newCapacity;
        if (skippedRowCounts.length > 0) {
            skippedRowCounts = Arrays.copyOf(skippedRowCounts, capacity);
        }
        accumulators.values().forEach(accumulator -> accumulator.grow(capacity));
    }

    /// Adds row `i` of the input to group `groups[i]`. If only counts are wanted, a column without nulls is not fetched.
    void add(int[] groups, IntFunction<ColumnArray> input, IntFunction<ColumnStatistics> statistics)
    {
        if (stateful.isEmpty() && !columns.maySkipRows(columns.select(statistics))) {
            return;
        }
        RecordBatch arguments = new RecordBatch(groups.length, columns.select(input));
        if (!columns.maySkipRows(arguments)) {
            addKeptRows(groups, arguments);
            return;
        }
        RowMask kept = columns.keptRows(arguments);
        RowMask skipped = RowMask.all(groups.length);
        skipped.removeAll(kept);
        IdArrays.count(IdArrays.take(groups, skipped.toRows()), allocatedSkippedRowCounts());
        if (!stateful.isEmpty()) {
            int[] rows = kept.toRows();
            addKeptRows(IdArrays.take(groups, rows), arguments.take(rows));
        }
    }

    private void addKeptRows(int[] groups, RecordBatch arguments)
    {
        RecordBatch decoded = decodeIfShared(arguments);
        for (Accumulator accumulator : stateful.values()) {
            accumulator.add(groups, decoded);
        }
    }

    /// Adds all the rows of the input to one group. The columns are not fetched if their statistics answer every function.
    void add(int group, int rowCount, IntFunction<ColumnArray> input, IntFunction<ColumnStatistics> statistics)
    {
        if (tryAddStatistics(group, rowCount, statistics)) {
            return;
        }
        add(group, new RecordBatch(rowCount, columns.select(input)));
    }

    /// Like [#add(int[], IntFunction, IntFunction)], for groups that come in runs with these ends.
    void addRuns(int[] groups, int[] runEnds, IntFunction<ColumnArray> input, IntFunction<ColumnStatistics> statistics)
    {
        if (stateful.isEmpty() && !columns.maySkipRows(columns.select(statistics))) {
            return;
        }
        RecordBatch arguments = new RecordBatch(groups.length, columns.select(input));
        int start = 0;
        for (int end : runEnds) {
            add(groups[start], arguments.slice(start, end - start));
            start = end;
        }
    }

    private void add(int group, RecordBatch arguments)
    {
        RowMask kept = columns.keptRows(arguments);
        addSkippedRows(group, arguments.rowCount() - kept.count());
        if (kept.isEmpty() || stateful.isEmpty()) {
            return;
        }
        RecordBatch decoded = decodeIfShared(kept.isFull() ? arguments : arguments.take(kept.toRows()));
        for (Accumulator accumulator : stateful.values()) {
            accumulator.add(group, decoded);
        }
    }

    /// Flattens the columns once where each of several accumulators would otherwise do so. Strings keep their
    /// dictionary, because their accumulators work on its codes.
    private RecordBatch decodeIfShared(RecordBatch arguments)
    {
        if (stateful.size() <= 1) {
            return arguments;
        }
        List<ColumnArray> decoded = new ArrayList<>();
        for (ColumnArray column : arguments.columns()) {
            decoded.add(column.physicalType() == PhysicalType.BINARY ? column : column.flatten());
        }
        return new RecordBatch(arguments.rowCount(), decoded);
    }

    /// Adds rows to one group from their statistics if those answer every function, and otherwise does nothing and returns false.
    boolean tryAddStatistics(int group, long rowCount, IntFunction<ColumnStatistics> statistics)
    {
        List<ColumnStatistics> arguments = columns.select(statistics);
        if (columns.skipsAllRows(arguments)) {
            addSkippedRows(group, rowCount);
            return true;
        }
        for (AggregateFunction function : accumulators.keySet()) {
            if (!columns.isAnsweredBy(function, arguments)) {
                return false;
            }
        }
        addSkippedRows(group, columns.skippedRowCount(arguments).orElseThrow());
        for (Accumulator accumulator : stateful.values()) {
            accumulator.addStatistics(group, arguments);
        }
        return true;
    }

    private void addSkippedRows(int group, long count)
    {
        if (count > 0) {
            allocatedSkippedRowCounts()[group] += count;
        }
    }

    private long[] allocatedSkippedRowCounts()
    {
        if (skippedRowCounts.length == 0) {
            skippedRowCounts = new long[capacity];
        }
        return skippedRowCounts;
    }

    /// The columns that [StateLayout] describes for these arguments.
    ///
    /// @param rowCounts the number of rows of every group, skipped ones included
    List<ColumnArray> exportState(long[] rowCounts)
    {
        int groupCount = rowCounts.length;
        List<ColumnArray> state = new ArrayList<>();
        if (!columns.nullSkipping().isEmpty()) {
            state.add(IdArrays.copyOrZeros(skippedRowCounts, groupCount));
        }
        RowMask nonEmpty = nonEmptyGroups(keptRowCounts(0, rowCounts));
        for (Accumulator accumulator : stateful.values()) {
            for (ColumnArray column : accumulator.exportState(groupCount)) {
                // The arbitrary values of empty groups would spoil the column's compression and bounds, unless it is constant
                state.add(column instanceof ConstantArray ? column : nullOutside(nonEmpty, column));
            }
        }
        return state;
    }

    /// Adds the counts of skipped rows from partial state, whose row `i` belongs to group `groups[i]`.
    void mergeSkippedRowCounts(int[] groups, StateLayout layout, RecordBatch state)
    {
        long[] counts = layout.skippedRowCounts(state, columns);
        for (int row = 0; row < groups.length; row++) {
            addSkippedRows(groups[row], counts[row]);
        }
    }

    /// Merges partial state, whose row `i` belongs to group `groups[i]`, into those accumulators that pass the filter.
    void mergeAccumulators(int[] groups, StateLayout layout, RecordBatch state, Predicate<Accumulator> filter)
    {
        if (stateful.isEmpty()) {
            return;
        }
        long[] rowCounts = layout.rowCounts(state);
        long[] skippedCounts = layout.skippedRowCounts(state, columns);
        long[] keptCounts = new long[groups.length];
        for (int row = 0; row < keptCounts.length; row++) {
            keptCounts[row] = rowCounts[row] - skippedCounts[row];
        }
        RowMask nonEmpty = nonEmptyGroups(keptCounts);

        for (Map.Entry<AggregateFunction, Accumulator> entry : stateful.entrySet()) {
            Accumulator accumulator = entry.getValue();
            if (!filter.test(accumulator)) {
                continue;
            }
            RecordBatch functionState = layout.functionState(state, columns, entry.getKey());
            if (nonEmpty.isFull()) {
                accumulator.mergeState(groups, functionState);
            }
            else {
                int[] rows = nonEmpty.toRows();
                accumulator.mergeState(IdArrays.take(groups, rows), functionState.take(rows));
            }
        }
    }

    /// @param rowCounts the number of rows of each group from `firstGroup` on, skipped ones included
    ColumnArray results(Aggregate aggregate, int firstGroup, long[] rowCounts)
    {
        AggregateFunction function = aggregate.function();
        long[] keptCounts = keptRowCounts(firstGroup, rowCounts);
        FlatArray results = function.results(requireNonNull(accumulators.get(aggregate.stateFunction())), firstGroup, keptCounts);
        return function.isNullWhenEmpty() ? nullOutside(nonEmptyGroups(keptCounts), results) : results;
    }

    private long[] keptRowCounts(int firstGroup, long[] rowCounts)
    {
        long[] counts = rowCounts.clone();
        if (skippedRowCounts.length > 0) {
            for (int i = 0; i < counts.length; i++) {
                counts[i] -= skippedRowCounts[firstGroup + i];
            }
        }
        return counts;
    }

    private static RowMask nonEmptyGroups(long[] keptRowCounts)
    {
        RowMask groups = RowMask.all(keptRowCounts.length);
        for (int group = 0; group < keptRowCounts.length; group++) {
            if (keptRowCounts[group] == 0) {
                groups.remove(group);
            }
        }
        return groups;
    }

    /// Makes the rows outside the mask null.
    private static ColumnArray nullOutside(RowMask rows, ColumnArray column)
    {
        if (rows.isFull()) {
            return column;
        }
        FlatArray flat = column.flatten();
        return flat.withValidity(Bitmaps.intersect(flat.validity(), rows.words()));
    }

    long retainedBytes()
    {
        long bytes = sizeOf(skippedRowCounts);
        for (Accumulator accumulator : accumulators.values()) {
            bytes += accumulator.retainedBytes();
        }
        return bytes;
    }
}
