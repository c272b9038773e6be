package io.qfc.format.compute.aggregate;

import com.google.common.math.BigIntegerMath;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.LongTotals;
import io.qfc.format.array.WideArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;

import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;

import static io.airlift.slice.SizeOf.sizeOf;

/// Sums of integers or unscaled decimals that never overflow on the way.
///
/// A sum is three signed limbs, worth 1, 2^64 and 2^128. The upper two are allocated when a value
/// or a carry first needs them, so ordinary sums cost one long and one addition.
final class ExactSums
        implements Accumulator
{
    static final int MAX_PRECISION = 38;

    private static final BigInteger DECIMAL_LIMIT = BigInteger.TEN.pow(MAX_PRECISION);
    private static final int LIMBS = 3;

    private final DataType type;
    private final long[][] limbs = {{}, {}, {}};

    ExactSums(DataType type)
    {
        this.type = type;
    }

    @Override
    public void grow(int capacity)
    {
        for (int limb = 0; limb < LIMBS; limb++) {
            if (limb == 0 || limbs[limb].length > 0) {
                limbs[limb] = Arrays.copyOf(limbs[limb], capacity);
            }
        }
    }

    @Override
    public void add(int[] groups, ColumnArray values)
    {
        switch (values.flatten()) {
            case WideArray wide -> {
                for (int row = 0; row < groups.length; row++) {
                    addToLimb(0, groups[row], wide.low(row));
                    // The low half was added as signed, which took 2^64 from it if its top bit is set
                    addToLimb(1, groups[row], wide.high(row) + (wide.low(row) >>> 63));
                }
            }
            case FlatArray narrow -> addLongs(groups, ((IntegerArray) narrow).toLongs());
        }
    }

    private void addLongs(int[] groups, long[] values)
    {
        long[] sums = limbs[0];
        for (int row = 0; row < groups.length; row++) {
            int group = groups[row];
            long before = sums[group];
            long after = before + values[row];
            sums[group] = after;
            if (((before ^ after) & (values[row] ^ after)) < 0) {
                addToLimb(1, group, Long.signum(values[row]));
            }
        }
    }

    @Override
    public void add(int group, ColumnArray values)
    {
        if (values.physicalType() == PhysicalType.WIDE) {
            Accumulator.super.add(group, values);
            return;
        }
        addExact(group, LongTotals.of(((IntegerArray) values.flatten()).toLongs(), 0, values.length()).sum());
    }

    @Override
    public void add(int group, ColumnStatistics statistics)
    {
        addExact(group, statistics.sum().exactValue().orElseThrow());
    }

    private void addExact(int group, BigInteger value)
    {
        BigInteger rest = value;
        for (int limb = 0; limb < LIMBS; limb++) {
            addToLimb(limb, group, rest.longValue());
            rest = rest.subtract(BigInteger.valueOf(rest.longValue())).shiftRight(Long.SIZE);
        }
    }

    private void addToLimb(int limb, int group, long value)
    {
        if (value == 0) {
            return;
        }
        if (limbs[limb].length == 0) {
            limbs[limb] = new long[limbs[0].length];
        }
        long before = limbs[limb][group];
        long after = before + value;
        limbs[limb][group] = after;
        // The top limb would need 2^64 rows to overflow
        if (((before ^ after) & (value ^ after)) < 0) {
            addToLimb(limb + 1, group, Long.signum(value));
        }
    }

    @Override
    public void merge(Accumulator other, int[] groups)
    {
        for (int limb = 0; limb < LIMBS; limb++) {
            long[] parts = ((ExactSums) other).limbs[limb];
            for (int i = 0; i < Math.min(groups.length, parts.length); i++) {
                addToLimb(limb, groups[i], parts[i]);
            }
        }
    }

    @Override
    public FlatArray results(AggregateKind kind, int first, long[] counts)
    {
        boolean decimal = type instanceof DataType.Decimal;
        boolean wide = kind.resultType(type).orElseThrow().physicalType() == PhysicalType.WIDE;
        long[] results = new long[wide ? 2 * counts.length : counts.length];
        for (int i = 0; i < counts.length; i++) {
            int group = first + i;
            long count = Math.max(1, counts[i]);
            long low;
            long high;
            if (kind == AggregateKind.AVERAGE && !decimal) {
                low = Double.doubleToRawLongBits((fitsLong(group) ? (double) limbs[0][group] : total(group).doubleValue()) / count);
                high = 0;
            }
            else if (fitsLong(group)) {
                low = kind == AggregateKind.SUM ? limbs[0][group] : divideHalfUp(limbs[0][group], count);
                high = low >> 63;
            }
            else {
                BigInteger result = largeResult(kind, total(group), count, decimal);
                low = result.longValue();
                high = result.shiftRight(Long.SIZE).longValue();
            }
            if (wide) {
                results[2 * i] = high;
            }
            results[wide ? 2 * i + 1 : i] = low;
        }
        return wide ? new WideArray(results, null) : new LongArray(results, null);
    }

    private static long divideHalfUp(long sum, long count)
    {
        long remainder = Math.abs(sum % count);
        return sum / count + (remainder >= count - remainder ? Long.signum(sum) : 0);
    }

    private static BigInteger largeResult(AggregateKind kind, BigInteger sum, long count, boolean decimal)
    {
        if (kind == AggregateKind.AVERAGE) {
            return BigIntegerMath.divide(sum, BigInteger.valueOf(count), RoundingMode.HALF_UP);
        }
        if (!decimal || sum.abs().compareTo(DECIMAL_LIMIT) >= 0) {
            throw new SumOverflowException(sum, decimal);
        }
        return sum;
    }

    private boolean fitsLong(int group)
    {
        return limb(1, group) == 0 && limb(2, group) == 0;
    }

    private BigInteger total(int group)
    {
        BigInteger total = BigInteger.ZERO;
        for (int limb = LIMBS - 1; limb >= 0; limb--) {
            total = total.shiftLeft(Long.SIZE).add(BigInteger.valueOf(limb(limb, group)));
        }
        return total;
    }

    private long limb(int limb, int group)
    {
        return limbs[limb].length == 0 ? 0 : limbs[limb][group];
    }

    @Override
    public long retainedBytes()
    {
        return sizeOf(limbs[0]) + sizeOf(limbs[1]) + sizeOf(limbs[2]);
    }
}
