package io.qfc.format.compute.aggregate;

import com.google.common.math.BigIntegerMath;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.LongTotals;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.WideArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;

import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static io.airlift.slice.SizeOf.sizeOf;

/// Sums of integers or unscaled decimals that never overflow on the way.
///
/// A sum is held as signed limbs that are worth 1, 2^64, 2^128 and so on, and its partial state is a column for each of
/// the first three. An upper limb is allocated when a value or a carry first needs it, so an ordinary sum costs one
/// long and one addition.
public final class ExactSumAccumulator
        implements SumAccumulator
{
    /// A sum of 128-bit values would need 2^64 rows to outgrow three limbs.
    static final int STATE_LIMBS = 3;

    private static final BigInteger DECIMAL_LIMIT = BigInteger.TEN.pow(Sum.MAX_DECIMAL_PRECISION);
    private static final long[] UNALLOCATED = {};

    private final DataType type;
    private long[][] limbs = {UNALLOCATED, UNALLOCATED, UNALLOCATED};

    /// @param type an integer or decimal type
    public ExactSumAccumulator(DataType type)
    {
        checkArgument(Sum.isInteger(type) || type instanceof DataType.Decimal, "cannot sum %s exactly", type);
        this.type = type;
    }

    @Override
    public void grow(int capacity)
    {
        for (int limb = 0; limb < limbs.length; limb++) {
            if (limb == 0 || limbs[limb].length > 0) {
                limbs[limb] = Arrays.copyOf(limbs[limb], capacity);
            }
        }
    }

    @Override
    public void add(int[] groups, RecordBatch arguments)
    {
        switch (arguments.column(0).flatten()) {
            case WideArray wide -> {
                for (int row = 0; row < groups.length; row++) {
                    addWide(groups[row], wide.high(row), wide.low(row));
                }
            }
            case FlatArray narrow -> addLongs(groups, ((IntegerArray) narrow).toLongs());
        }
    }

    private void addWide(int group, long high, long low)
    {
        addToLimb(0, group, low);
        // The low half was added as signed, which took 2^64 from it if its top bit is set
        addToLimb(1, group, high + (low >>> 63));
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
    public void add(int group, RecordBatch arguments)
    {
        ColumnArray values = arguments.column(0);
        if (values.physicalType() == PhysicalType.WIDE) {
            SumAccumulator.super.add(group, arguments);
            return;
        }
        addTotal(group, LongTotals.of(((IntegerArray) values.flatten()).toLongs(), 0, values.length()).sum());
    }

    @Override
    public void addValue(int group, Scalar value)
    {
        if (value instanceof Scalar.Wide(long high, long low)) {
            addWide(group, high, low);
        }
        else {
            addToLimb(0, group, ((Scalar.Narrow) value).value());
        }
    }

    @Override
    public void addStatistics(int group, List<ColumnStatistics> arguments)
    {
        addTotal(group, arguments.getFirst().sum().exactValue().orElseThrow());
    }

    /// Adds a sum of any size that was computed elsewhere.
    public void addTotal(int group, BigInteger total)
    {
        BigInteger rest = total;
        for (int limb = 0; rest.signum() != 0; limb++) {
            addToLimb(limb, group, rest.longValue());
            rest = rest.subtract(BigInteger.valueOf(rest.longValue())).shiftRight(Long.SIZE);
        }
    }

    private void addToLimb(int limb, int group, long value)
    {
        if (value == 0) {
            return;
        }
        if (limb >= limbs.length || limbs[limb].length == 0) {
            allocateLimb(limb);
        }
        long before = limbs[limb][group];
        long after = before + value;
        limbs[limb][group] = after;
        if (((before ^ after) & (value ^ after)) < 0) {
            addToLimb(limb + 1, group, Long.signum(value));
        }
    }

    /// Stored summaries may hold sums that are wider than any that rows add up to, so the number of limbs is not fixed.
    private void allocateLimb(int limb)
    {
        int limbCount = limbs.length;
        if (limb >= limbCount) {
            limbs = Arrays.copyOf(limbs, limb + 1);
            Arrays.fill(limbs, limbCount, limb, UNALLOCATED);
        }
        limbs[limb] = new long[limbs[0].length];
    }

    @Override
    public List<ColumnArray> exportState(int groupCount)
    {
        checkState(limbs.length == STATE_LIMBS, "a sum is too large for partial state");
        return Arrays.stream(limbs).map(limb -> IdArrays.copyOrZeros(limb, groupCount)).toList();
    }

    @Override
    public void mergeState(int[] groups, RecordBatch state)
    {
        for (int limb = 0; limb < STATE_LIMBS; limb++) {
            if (IdArrays.isZeros(state.column(limb))) {
                continue;
            }
            long[] parts = ((LongArray) state.column(limb).flatten()).values();
            for (int row = 0; row < groups.length; row++) {
                addToLimb(limb, groups[row], parts[row]);
            }
        }
    }

    @Override
    public FlatArray results(int firstGroup, long[] rowCounts)
    {
        boolean decimal = type instanceof DataType.Decimal;
        ResultBuilder sums = new ResultBuilder(rowCounts.length, decimal);
        for (int i = 0; i < rowCounts.length; i++) {
            int group = firstGroup + i;
            if (fitsLong(group)) {
                sums.set(i, limbs[0][group]);
                continue;
            }
            BigInteger sum = total(group);
            if (!decimal || sum.abs().compareTo(DECIMAL_LIMIT) >= 0) {
                throw new SumOverflowException(sum, decimal);
            }
            sums.set(i, sum);
        }
        return sums.build();
    }

    @Override
    public FlatArray averages(int firstGroup, long[] rowCounts)
    {
        return type instanceof DataType.Decimal ? decimalAverages(firstGroup, rowCounts) : doubleAverages(firstGroup, rowCounts);
    }

    private FlatArray doubleAverages(int firstGroup, long[] rowCounts)
    {
        long[] bits = new long[rowCounts.length];
        for (int i = 0; i < bits.length; i++) {
            int group = firstGroup + i;
            double sum = fitsLong(group) ? (double) limbs[0][group] : total(group).doubleValue();
            bits[i] = Double.doubleToRawLongBits(sum / Math.max(1, rowCounts[i]));
        }
        return new LongArray(bits, null);
    }

    private FlatArray decimalAverages(int firstGroup, long[] rowCounts)
    {
        ResultBuilder averages = new ResultBuilder(rowCounts.length, type.physicalType() == PhysicalType.WIDE);
        for (int i = 0; i < rowCounts.length; i++) {
            int group = firstGroup + i;
            long count = Math.max(1, rowCounts[i]);
            if (fitsLong(group)) {
                averages.set(i, divideHalfUp(limbs[0][group], count));
            }
            else {
                averages.set(i, BigIntegerMath.divide(total(group), BigInteger.valueOf(count), RoundingMode.HALF_UP));
            }
        }
        return averages.build();
    }

    private static long divideHalfUp(long sum, long count)
    {
        long remainder = Math.abs(sum % count);
        return sum / count + (remainder >= count - remainder ? Long.signum(sum) : 0);
    }

    private boolean fitsLong(int group)
    {
        for (int limb = 1; limb < limbs.length; limb++) {
            if (limb(limb, group) != 0) {
                return false;
            }
        }
        return true;
    }

    /// The sum of a group, whether or not it fits the result type.
    public BigInteger total(int group)
    {
        BigInteger total = BigInteger.ZERO;
        for (int limb = limbs.length - 1; limb >= 0; limb--) {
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
        long bytes = 0;
        for (long[] limb : limbs) {
            bytes += sizeOf(limb);
        }
        return bytes;
    }

    /// Builds an array of 64-bit or 128-bit integers from values that are known to fit.
    private static final class ResultBuilder
    {
        private final boolean wide;
        private final long[] values;

        ResultBuilder(int length, boolean wide)
        {
            this.wide = wide;
            this.values = new long[wide ? 2 * length : length];
        }

        void set(int row, long value)
        {
            set(row, value >> 63, value);
        }

        void set(int row, BigInteger value)
        {
            set(row, value.shiftRight(Long.SIZE).longValue(), value.longValue());
        }

        private void set(int row, long high, long low)
        {
            if (wide) {
                values[2 * row] = high;
                values[2 * row + 1] = low;
            }
            else {
                values[row] = low;
            }
        }

        FlatArray build()
        {
            return wide ? new WideArray(values, null) : new LongArray(values, null);
        }
    }
}
