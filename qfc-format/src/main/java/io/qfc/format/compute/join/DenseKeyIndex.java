package io.qfc.format.compute.join;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;

import static io.airlift.slice.SizeOf.sizeOf;
import static java.lang.Math.toIntExact;

/// An index of integer keys that lie close together. A bitmap over their span says which are there, and the number of
/// bits before a key's own indexes an array of rows. The bitmap is small enough to stay in a core's cache.
final class DenseKeyIndex
        implements KeyIndex
{
    /// A span this small takes 192 kB, however few keys it holds.
    private static final long SMALL_SPAN = 1 << 20;
    /// At this density the index is as large as a hash table would be.
    private static final long MAX_SPAN_PER_KEY = 128;
    private static final long MAX_SPAN = 1 << 30;
    /// With fewer rows of a word selected, visiting those beats testing all without a branch.
    private static final int MIN_ROWS_OF_DENSE_WORD = 24;

    private final NarrowOrder order;
    private final long least;
    /// One spare zero bit at this position answers for every key outside the span.
    private final int span;
    private final long[] present;
    /// For each word of the bitmap, the number of bits in those before it.
    private final int[] ranks;
    /// The row of each key in their order, and then the number that stands for none.
    private final int[] rows;

    static boolean suits(long[] keys)
    {
        LongSummaryStatistics range = Arrays.stream(keys).summaryStatistics();
        return keys.length == 0 || Long.compareUnsigned(range.getMax() - range.getMin(), Math.clamp(MAX_SPAN_PER_KEY * keys.length, SMALL_SPAN, MAX_SPAN)) < 0;
    }

    DenseKeyIndex(NarrowOrder order, long[] keys, int[] keyRows, int noRow)
    {
        this.order = order;
        this.least = Arrays.stream(keys).min().orElse(0);
        this.span = toIntExact(Arrays.stream(keys).max().orElse(-1) - least + 1);
        this.present = new long[Bitmaps.wordCount(span + 1)];
        for (long key : keys) {
            Bitmaps.set(present, (int) (key - least));
        }

        this.ranks = new int[present.length];
        for (int word = 1; word < ranks.length; word++) {
            ranks[word] = ranks[word - 1] + Long.bitCount(present[word - 1]);
        }

        this.rows = new int[Bitmaps.count(present) + 1];
        rows[rows.length - 1] = noRow;
        for (int key = keys.length - 1; key >= 0; key--) {
            rows[rank((int) (keys[key] - least))] = keyRows[key];
        }
    }

    @Override
    public int size()
    {
        return rows.length - 1;
    }

    @Override
    public int[] find(List<FlatArray> keys)
    {
        FlatArray column = keys.getFirst();
        long[] values = order.keys((IntegerArray) column);
        int absent = size();
        int[] found = new int[values.length];
        for (int row = 0; row < found.length; row++) {
            int position = position(values[row]);
            found[row] = rows[bit(position) == 0 ? absent : rank(position)];
        }
        if (column.mayHaveNulls()) {
            Arrays.setAll(found, row -> column.isNull(row) ? rows[absent] : found[row]);
        }
        return found;
    }

    @Override
    public void retainFound(FlatArray keys, RowMask mask)
    {
        mask.retain(keys.validity());
        long[] values = order.keys((IntegerArray) keys);
        long[] selected = mask.words();
        for (int word = 0; word < selected.length; word++) {
            int first = word * Long.SIZE;
            boolean isDense = Long.bitCount(selected[word]) >= MIN_ROWS_OF_DENSE_WORD && first + Long.SIZE <= values.length;
            selected[word] &= isDense ? testAll(values, first) : testSelected(values, first, selected[word]);
        }
    }

    private long testAll(long[] values, int first)
    {
        long found = 0;
        for (int offset = 0; offset < Long.SIZE; offset++) {
            found |= bit(position(values[first + offset])) << offset;
        }
        return found;
    }

    private long testSelected(long[] values, int first, long selected)
    {
        long found = 0;
        for (long rest = selected; rest != 0; rest &= rest - 1) {
            int offset = Long.numberOfTrailingZeros(rest);
            found |= bit(position(values[first + offset])) << offset;
        }
        return found;
    }

    @Override
    public int countWithin(int column, ColumnStatistics values)
    {
        long low = values.min().boundValue().map(this::key).orElse(Long.MIN_VALUE);
        long high = values.max().boundValue().map(this::key).orElse(Long.MAX_VALUE);
        int before = low < least ? 0 : rank(position(low));
        int through = high < least ? 0 : rank(position(high)) + (int) bit(position(high));
        return Math.max(0, through - before);
    }

    private long key(Scalar value)
    {
        return order.key(((Scalar.Narrow) value).value());
    }

    private int position(long key)
    {
        long offset = key - least;
        return Long.compareUnsigned(offset, span) < 0 ? (int) offset : span;
    }

    private long bit(int position)
    {
        return (present[position >>> 6] >>> position) & 1;
    }

    /// The number of keys before a position.
    private int rank(int position)
    {
        return ranks[position >>> 6] + Long.bitCount(present[position >>> 6] & ((1L << position) - 1));
    }

    @Override
    public long retainedBytes()
    {
        return sizeOf(present) + sizeOf(ranks) + sizeOf(rows);
    }
}
