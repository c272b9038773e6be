package io.qfc.format.array;

import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

import java.math.BigInteger;

/// The bounds and the exact sum of some longs.
///
/// @param highSum of their upper halves, which are summed apart from the lower so that neither sum can overflow
public record LongTotals(long min, long max, long highSum, long lowSum)
{
    static final LongTotals NONE = new LongTotals(Long.MAX_VALUE, Long.MIN_VALUE, 0, 0);
    static final long LOW_HALF = 0xFFFF_FFFFL;

    public static LongTotals of(long[] values, int from, int to)
    {
        return Vectors.AVAILABLE ? Kernel.of(values, from, to) : NONE.plus(values, from, to);
    }

    /// Of every slot, whether or not its row is null.
    public static LongTotals of(IntegerArray array)
    {
        return array instanceof IntArray ints && ints.length() > 0 ? of(ints.values()) : of(array.toLongs(), 0, array.length());
    }

    /// The JIT vectorises this loop, which spares widening the values into a copy.
    private static LongTotals of(int[] values)
    {
        int least = Integer.MAX_VALUE;
        int greatest = Integer.MIN_VALUE;
        long sum = 0;
        for (int value : values) {
            least = Math.min(least, value);
            greatest = Math.max(greatest, value);
            sum += value;
        }
        return new LongTotals(least, greatest, sum >> Integer.SIZE, sum & LOW_HALF);
    }

    /// The scalar twin of the kernel.
    LongTotals plus(long[] values, int from, int to)
    {
        long least = min;
        long greatest = max;
        long highs = highSum;
        long lows = lowSum;
        for (int i = from; i < to; i++) {
            least = Math.min(least, values[i]);
            greatest = Math.max(greatest, values[i]);
            highs += values[i] >> Integer.SIZE;
            lows += values[i] & LOW_HALF;
        }
        return new LongTotals(least, greatest, highs, lows);
    }

    public BigInteger sum()
    {
        return BigInteger.valueOf(highSum).shiftLeft(Integer.SIZE).add(BigInteger.valueOf(lowSum));
    }

    private static final class Kernel
    {
        private static final VectorSpecies<Long> SPECIES = LongVector.SPECIES_PREFERRED;

        private Kernel() {}

        static LongTotals of(long[] values, int from, int to)
        {
            LongVector least = LongVector.broadcast(SPECIES, Long.MAX_VALUE);
            LongVector greatest = LongVector.broadcast(SPECIES, Long.MIN_VALUE);
            LongVector highs = LongVector.zero(SPECIES);
            LongVector lows = LongVector.zero(SPECIES);
            int end = from + SPECIES.loopBound(to - from);
            for (int i = from; i < end; i += SPECIES.length()) {
                LongVector next = LongVector.fromArray(SPECIES, values, i);
                least = least.min(next);
                greatest = greatest.max(next);
                highs = highs.add(next.lanewise(VectorOperators.ASHR, Integer.SIZE));
                lows = lows.add(next.and(LOW_HALF));
            }
            return new LongTotals(least.reduceLanes(VectorOperators.MIN), greatest.reduceLanes(VectorOperators.MAX), highs.reduceLanes(VectorOperators.ADD), lows.reduceLanes(VectorOperators.ADD))
                    .plus(values, end, to);
        }
    }
}
