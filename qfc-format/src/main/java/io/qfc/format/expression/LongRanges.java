package io.qfc.format.expression;

import com.google.common.base.Suppliers;
import com.google.common.primitives.Ints;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.RowMask;

import java.util.Arrays;
import java.util.function.Supplier;

import static com.google.common.base.Preconditions.checkArgument;

/// An immutable set of longs, as ascending closed ranges with gaps between them.
public final class LongRanges
{
    /// Up to here a vector comparison for each range is used, and from here on a lookup for each row.
    private static final int MAX_COMPARED_RANGES = 4;

    private final long[] lows;
    private final long[] highs;
    private final Supplier<LongLookup> lookup = Suppliers.memoize(() -> LongLookup.of(this));

    private LongRanges(long[] lows, long[] highs)
    {
        this.lows = lows;
        this.highs = highs;
    }

    static Builder builder()
    {
        return new Builder();
    }

    /// The indexes of the set bits of `mask`.
    public static LongRanges of(RowMask mask)
    {
        Builder builder = builder();
        for (int row : mask.toRows()) {
            builder.add(row, row);
        }
        return builder.build();
    }

    public int rangeCount()
    {
        return lows.length;
    }

    public long low(int range)
    {
        return lows[range];
    }

    public long high(int range)
    {
        return highs[range];
    }

    /// The first range that does not end before `value`, or the number of ranges.
    public int firstRangeReaching(long value)
    {
        int index = Arrays.binarySearch(highs, value);
        return index >= 0 ? index : -index - 1;
    }

    public boolean contains(long value)
    {
        return judge(value, value) == Verdict.ALL;
    }

    /// How many of the longs from `min` to `max` are members.
    public Verdict judge(long min, long max)
    {
        int range = firstRangeReaching(min);
        if (range == lows.length) {
            return Verdict.NONE;
        }
        return Verdict.of(lows[range] <= max, lows[range] > min || highs[range] < max);
    }

    /// Removes from `mask` the rows whose value is not a member.
    public void refine(long[] values, RowMask mask)
    {
        if (lows.length > MAX_COMPARED_RANGES) {
            lookup.get().refine(values, mask);
            return;
        }
        long[] members = new long[mask.words().length];
        for (int range = 0; range < lows.length; range++) {
            RangeKernels.markBetween(values, mask.length(), lows[range], highs[range], members);
        }
        mask.retain(members);
    }

    /// Removes from `mask` the rows whose value is not a member.
    public void refine(int[] values, RowMask mask)
    {
        if (lows.length > MAX_COMPARED_RANGES) {
            refine(new IntArray(values, null).toLongs(), mask);
            return;
        }
        long[] members = new long[mask.words().length];
        for (int range = 0; range < lows.length; range++) {
            if (lows[range] <= Integer.MAX_VALUE && highs[range] >= Integer.MIN_VALUE) {
                RangeKernels.markBetween(values, mask.length(), Ints.saturatedCast(lows[range]), Ints.saturatedCast(highs[range]), members);
            }
        }
        mask.retain(members);
    }

    static final class Builder
    {
        private long[] lows = new long[4];
        private long[] highs = new long[4];
        private int count;

        private Builder() {}

        /// Adds a closed range above all earlier ones. It is empty if `high` is below `low`.
        void add(long low, long high)
        {
            if (high < low) {
                return;
            }
            if (count > 0) {
                checkArgument(low > highs[count - 1], "ranges must ascend");
                if (low - 1 == highs[count - 1]) {
                    highs[count - 1] = high;
                    return;
                }
            }
            if (count == lows.length) {
                lows = Arrays.copyOf(lows, 2 * count);
                highs = Arrays.copyOf(highs, 2 * count);
            }
            lows[count] = low;
            highs[count] = high;
            count++;
        }

        LongRanges build()
        {
            return new LongRanges(Arrays.copyOf(lows, count), Arrays.copyOf(highs, count));
        }
    }
}
