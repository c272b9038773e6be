package io.qfc.format.expression;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.RowMask;

/// Tests values against many ranges at once, through a bitmap over their span. A span too wide for
/// a bit a value gets a bit for each stretch of values, and hits are confirmed by binary search.
final class LongLookup
{
    /// 1 MB of bitmap.
    private static final int MAX_BITS_LOG = 23;

    private final LongRanges ranges;
    private final long base;
    private final int shift;
    private final long bitCount;
    /// One spare zero bit at `bitCount` answers for every value outside the span.
    private final long[] bits;

    private LongLookup(LongRanges ranges, long base, int shift, int bitCount)
    {
        this.ranges = ranges;
        this.base = base;
        this.shift = shift;
        this.bitCount = bitCount;
        this.bits = new long[Bitmaps.wordCount(bitCount + 1)];
        for (int range = 0; range < ranges.rangeCount(); range++) {
            int first = (int) ((ranges.low(range) - base) >>> shift);
            int last = (int) ((ranges.high(range) - base) >>> shift);
            Bitmaps.setRange(bits, first, last - first + 1);
        }
    }

    static LongLookup of(LongRanges ranges)
    {
        long base = ranges.low(0);
        long span = ranges.high(ranges.rangeCount() - 1) - base;
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(span) - MAX_BITS_LOG);
        return new LongLookup(ranges, base, shift, (int) (span >>> shift) + 1);
    }

    void refine(long[] values, RowMask mask)
    {
        long[] words = mask.words();
        for (int index = 0; index < words.length; index++) {
            if (words[index] != 0) {
                int from = index * Long.SIZE;
                words[index] &= probe(values, from, Math.min(Long.SIZE, mask.length() - from));
            }
        }
        if (shift > 0) {
            mask.retainIf(row -> ranges.contains(values[row]));
        }
    }

    private long probe(long[] values, int from, int count)
    {
        long hits = 0;
        for (int i = 0; i < count; i++) {
            long position = (values[from + i] - base) >>> shift;
            int bit = (int) (Long.compareUnsigned(position, bitCount) < 0 ? position : bitCount);
            hits |= ((bits[bit >>> 6] >>> bit) & 1) << i;
        }
        return hits;
    }
}
