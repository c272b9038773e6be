package io.qfc.format.statistics;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.LongTotals;
import io.qfc.format.array.RowMask;

import static io.airlift.slice.SizeOf.sizeOf;

/// Tells repeats among numbers that lie close together, as keys, dates and amounts do, and among neighbours.
final class SeenNumbers
{
    private static final int MAX_WINDOW_BITS = 1 << 19;
    /// The window grows with the input, so that a small or a wide file pays little for it.
    private static final int WINDOW_BITS_PER_NUMBER = 8;

    /// A bit for each number from `base` on.
    private long[] window = {};
    private long base;
    private long count;

    /// Selects the numbers that may be new. Each is selected at its first occurrence.
    RowMask add(IntegerArray array)
    {
        return array.length() == 0 || hasSeenAllBetween(LongTotals.of(array)) ? RowMask.none(array.length()) : add(array.toLongs());
    }

    /// This soon holds in a column whose values leave no gaps.
    private boolean hasSeenAllBetween(LongTotals bounds)
    {
        long first = bounds.min() - base;
        long last = bounds.max() - base;
        return first >= 0 && first <= last && last >>> 6 < window.length && Bitmaps.isRangeSet(window, (int) first, (int) (last - first) + 1);
    }

    private RowMask add(long[] numbers)
    {
        count += numbers.length;
        int wantedBits = Integer.highestOneBit((int) Math.min(MAX_WINDOW_BITS, count * WINDOW_BITS_PER_NUMBER));
        if (wantedBits / Long.SIZE > window.length) {
            window = new long[wantedBits / Long.SIZE];
            base = numbers[0] - wantedBits / 2;
        }

        long[] bits = window;
        RowMask fresh = RowMask.none(numbers.length);
        for (int position = 0; position < numbers.length; position++) {
            long offset = numbers[position] - base;
            if (offset >>> 6 < bits.length) {
                if (!Bitmaps.get(bits, (int) offset)) {
                    Bitmaps.set(bits, (int) offset);
                    fresh.add(position);
                }
            }
            else if (position == 0 || numbers[position] != numbers[position - 1]) {
                fresh.add(position);
            }
        }
        return fresh;
    }

    long retainedBytes()
    {
        return sizeOf(window);
    }
}
