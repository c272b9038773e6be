package io.qfc.format.compute.aggregate;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.NarrowOrder;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.Arrays;
import java.util.List;

import static io.airlift.slice.SizeOf.sizeOf;

/// Minima or maxima of values of up to eight bytes. Each value is mapped to a rank, of which the
/// greatest wins and from which the value can be had back.
final class NarrowExtremes
        implements Accumulator
{
    /// The rank of NaN, which loses to every number.
    private static final long LOWEST = Long.MIN_VALUE;

    private final PhysicalType physicalType;
    private final NarrowOrder order;
    /// All ones for minima, whose order it reverses.
    private final long flip;
    private long[] ranks = {};

    /// @param order any but [NarrowOrder#ZONED_TIME], whose bits are not in the order of its values
    NarrowExtremes(AggregateKind kind, PhysicalType physicalType, NarrowOrder order)
    {
        this.physicalType = physicalType;
        this.order = order;
        this.flip = kind == AggregateKind.MIN ? -1 : 0;
    }

    @Override
    public void grow(int capacity)
    {
        int old = ranks.length;
        ranks = Arrays.copyOf(ranks, capacity);
        Arrays.fill(ranks, old, capacity, LOWEST);
    }

    @Override
    public void add(int[] groups, ColumnArray values)
    {
        raise(ranks, groups, ordered(values), flip);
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
    public void add(int group, ColumnArray values)
    {
        long best = ranks[group];
        for (long value : ordered(values)) {
            best = Math.max(best, value ^ flip);
        }
        ranks[group] = best;
    }

    @Override
    public void add(int group, ColumnStatistics statistics)
    {
        add(group, ColumnArrays.of(physicalType, List.of((flip == 0 ? statistics.max() : statistics.min()).exactValue().orElseThrow())));
    }

    /// Longs in the order of the values.
    private long[] ordered(ColumnArray values)
    {
        long[] bits = ((IntegerArray) values.flatten()).toLongs();
        if (!order.hasNaN()) {
            return bits;
        }
        long[] ordered = new long[bits.length];
        for (int row = 0; row < bits.length; row++) {
            ordered[row] = order.key(bits[row]) == NarrowOrder.NAN_KEY ? LOWEST ^ flip : reverseNegative(bits[row]);
        }
        return ordered;
    }

    /// Reverses the order of negative floats, whose bits are sign and magnitude. It is its own inverse.
    private long reverseNegative(long bits)
    {
        return bits ^ ((bits >> 63) & (order == NarrowOrder.FLOAT32 ? Integer.MAX_VALUE : Long.MAX_VALUE));
    }

    @Override
    public void merge(Accumulator other, int[] groups)
    {
        raise(ranks, groups, ((NarrowExtremes) other).ranks, 0);
    }

    @Override
    public FlatArray results(AggregateKind kind, int first, long[] counts)
    {
        long nan = order == NarrowOrder.FLOAT32 ? Float.floatToRawIntBits(Float.NaN) : Double.doubleToRawLongBits(Double.NaN);
        long[] values = new long[counts.length];
        for (int i = 0; i < values.length; i++) {
            long rank = ranks[first + i];
            values[i] = rank ^ flip;
            if (order.hasNaN()) {
                values[i] = rank == LOWEST ? nan : reverseNegative(values[i]);
            }
        }
        return IntegerArray.of(physicalType, values, null);
    }

    @Override
    public long retainedBytes()
    {
        return sizeOf(ranks);
    }
}
