package io.qfc.format.compute.aggregate;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.array.WideArray;
import io.qfc.format.array.WideOrder;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.Arrays;
import java.util.List;

import static io.airlift.slice.SizeOf.sizeOf;

/// Minima or maxima of values of sixteen bytes. Most rows are decided by their high keys alone.
final class WideMinMaxAccumulator
        implements ScalarAccumulator
{
    private final MinMax function;
    private final WideOrder order;
    /// All ones for a minimum, because inverting the bits reverses the order. It is zero for a maximum.
    private final long flip;

    /// The best value of each group, as a [WideArray] holds them.
    private long[] values = {};
    /// Their high keys, flipped. A group without a value has the least, which a value may have too.
    private long[] ranks = {};
    private boolean[] hasValue = {};

    WideMinMaxAccumulator(MinMax function)
    {
        this.function = function;
        this.order = (WideOrder) ValueOrder.of(function.type()).orElseThrow();
        this.flip = function.maximum() ? 0 : -1;
    }

    @Override
    public void grow(int capacity)
    {
        int old = ranks.length;
        values = Arrays.copyOf(values, 2 * capacity);
        ranks = Arrays.copyOf(ranks, capacity);
        Arrays.fill(ranks, old, capacity, Long.MIN_VALUE);
        hasValue = Arrays.copyOf(hasValue, capacity);
    }

    @Override
    public void add(int[] groups, RecordBatch arguments)
    {
        WideArray rows = (WideArray) arguments.column(0).flatten();
        // Times mostly rise. From the far end, a group's first row is then its best, and the others need no write.
        for (int step = 0; step < groups.length; step++) {
            int row = function.maximum() ? groups.length - 1 - step : step;
            offer(groups[row], rows.high(row), rows.low(row));
        }
    }

    @Override
    public void addValue(int group, Scalar value)
    {
        offer(group, ((Scalar.Wide) value).high(), ((Scalar.Wide) value).low());
    }

    private void offer(int group, long high, long low)
    {
        long rank = order.highKey(high, low) ^ flip;
        if (rank > ranks[group] || (rank == ranks[group] && winsTie(group, low))) {
            ranks[group] = rank;
            values[2 * group] = high;
            values[2 * group + 1] = low;
            hasValue[group] = true;
        }
    }

    private boolean winsTie(int group, long low)
    {
        return !hasValue[group] || Long.compareUnsigned(order.lowKey(low) ^ flip, order.lowKey(values[2 * group + 1]) ^ flip) > 0;
    }

    @Override
    public void addStatistics(int group, List<ColumnStatistics> arguments)
    {
        addValue(group, function.exactBound(arguments.getFirst()).orElseThrow());
    }

    @Override
    public List<ColumnArray> exportState(int groupCount)
    {
        return List.of(results(0, new long[groupCount]));
    }

    /// A partial minimum or maximum is a value, which is added like any other.
    @Override
    public void mergeState(int[] groups, RecordBatch state)
    {
        add(groups, state);
    }

    @Override
    public FlatArray results(int firstGroup, long[] rowCounts)
    {
        return new WideArray(Arrays.copyOfRange(values, 2 * firstGroup, 2 * (firstGroup + rowCounts.length)), null);
    }

    @Override
    public long retainedBytes()
    {
        return sizeOf(values) + sizeOf(ranks) + sizeOf(hasValue);
    }
}
