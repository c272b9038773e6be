package io.qfc.format.compute.aggregate;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.Arrays;
import java.util.List;

import static io.airlift.slice.SizeOf.sizeOf;

/// Minima or maxima of values of up to eight bytes. Each value is mapped reversibly to a rank, such that the value
/// wanted always has the greatest rank, and so one loop serves both functions and every type.
final class NarrowMinMaxAccumulator
        implements ScalarAccumulator
{
    /// The rank of NaN, so that any number replaces it. It is also the rank that a group starts with.
    private static final long LOWEST = Long.MIN_VALUE;

    private final MinMax function;
    private final NarrowOrder order;
    /// All ones for a minimum, because inverting the bits reverses the order. It is zero for a maximum.
    private final long flip;
    private long[] ranks = {};

    NarrowMinMaxAccumulator(MinMax function)
    {
        this.function = function;
        this.order = (NarrowOrder) ValueOrder.of(function.type()).orElseThrow();
        this.flip = function.maximum() ? 0 : -1;
    }

    @Override
    public void grow(int capacity)
    {
        int old = ranks.length;
        ranks = Arrays.copyOf(ranks, capacity);
        Arrays.fill(ranks, old, capacity, LOWEST);
    }

    @Override
    public void add(int[] groups, RecordBatch arguments)
    {
        raise(ranks, groups, ordered(arguments.column(0)), flip);
    }

    private static void raise(long[] best, int[] groups, long[] values, long flip)
    {
        for (int row = 0; row < groups.length; row++) {
            long rank = values[row] ^ flip;
            if (rank > best[groups[row]]) {
                best[groups[row]] = rank;
            }
        }
    }

    @Override
    public void add(int group, RecordBatch arguments)
    {
        long best = ranks[group];
        for (long value : ordered(arguments.column(0))) {
            best = Math.max(best, value ^ flip);
        }
        ranks[group] = best;
    }

    @Override
    public void addValue(int group, Scalar value)
    {
        long bits = ((Scalar.Narrow) value).value();
        long ordered = order.hasNaN() ? orderedFloat(bits) : bits;
        ranks[group] = Math.max(ranks[group], ordered ^ flip);
    }

    @Override
    public void addStatistics(int group, List<ColumnStatistics> arguments)
    {
        addValue(group, function.exactBound(arguments.getFirst()).orElseThrow());
    }

    /// Maps the values to longs that are in the same order, except that NaN is put where it gets the lowest rank.
    private long[] ordered(ColumnArray values)
    {
        long[] bits = ((IntegerArray) values.flatten()).toLongs();
        if (!order.hasNaN()) {
            return bits;
        }
        long[] ordered = new long[bits.length];
        for (int row = 0; row < bits.length; row++) {
            ordered[row] = orderedFloat(bits[row]);
        }
        return ordered;
    }

    private long orderedFloat(long bits)
    {
        return order.key(bits) == NarrowOrder.NAN_KEY ? LOWEST ^ flip : reverseNegative(bits);
    }

    /// Reverses the order of negative floats, whose bits are sign and magnitude. It is its own inverse.
    private long reverseNegative(long bits)
    {
        return bits ^ ((bits >> 63) & (order == NarrowOrder.FLOAT32 ? Integer.MAX_VALUE : Long.MAX_VALUE));
    }

    @Override
    public List<ColumnArray> exportState(int groupCount)
    {
        return List.of(values(0, groupCount));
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
        return values(firstGroup, rowCounts.length);
    }

    private FlatArray values(int firstGroup, int groupCount)
    {
        long nan = order == NarrowOrder.FLOAT32 ? Float.floatToRawIntBits(Float.NaN) : Double.doubleToRawLongBits(Double.NaN);
        long[] values = new long[groupCount];
        for (int i = 0; i < values.length; i++) {
            long rank = ranks[firstGroup + i];
            values[i] = rank ^ flip;
            if (order.hasNaN()) {
                values[i] = rank == LOWEST ? nan : reverseNegative(values[i]);
            }
        }
        return IntegerArray.of(function.type().physicalType(), values, null);
    }

    @Override
    public long retainedBytes()
    {
        return sizeOf(ranks);
    }
}
