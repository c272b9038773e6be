package io.qfc.format.array;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/// Operations on bitmaps held as `long[]`: bit `i` is bit `i % 64` of word `i / 64`.
/// A bitmap has just enough words for its length, and its spare bits are zero.
public final class Bitmaps
{
    private Bitmaps() {}

    public static int wordCount(int length)
    {
        return (length + Long.SIZE - 1) >>> 6;
    }

    public static long[] full(int length)
    {
        long[] words = new long[wordCount(length)];
        Arrays.fill(words, -1L);
        clearSpareBits(words, length);
        return words;
    }

    public static boolean get(long[] words, int index)
    {
        return (words[index >>> 6] & (1L << index)) != 0;
    }

    public static void set(long[] words, int index)
    {
        words[index >>> 6] |= 1L << index;
    }

    public static void clear(long[] words, int index)
    {
        words[index >>> 6] &= ~(1L << index);
    }

    public static void setRange(long[] words, int offset, int length)
    {
        int end = offset + length;
        for (int index = offset; index < end; index = (index | 63) + 1) {
            words[index >>> 6] |= wordMask(index, end);
        }
    }

    public static void clearRange(long[] words, int offset, int length)
    {
        int end = offset + length;
        for (int index = offset; index < end; index = (index | 63) + 1) {
            words[index >>> 6] &= ~wordMask(index, end);
        }
    }

    public static boolean isRangeSet(long[] words, int offset, int length)
    {
        int end = offset + length;
        for (int index = offset; index < end; index = (index | 63) + 1) {
            if ((~words[index >>> 6] & wordMask(index, end)) != 0) {
                return false;
            }
        }
        return true;
    }

    /// The bits of `index`'s word from `index` up to `end`.
    private static long wordMask(int index, int end)
    {
        long fromIndex = -1L << index;
        return (end - 1) >>> 6 == index >>> 6 ? fromIndex & (-1L >>> -end) : fromIndex;
    }

    public static void clearSpareBits(long[] words, int length)
    {
        if (length % Long.SIZE != 0) {
            words[words.length - 1] &= -1L >>> -length;
        }
    }

    public static int count(long[] words)
    {
        int count = 0;
        for (long word : words) {
            count += Long.bitCount(word);
        }
        return count;
    }

    public static long @Nullable [] nullIfFull(long[] words, int length)
    {
        return count(words) == length ? null : words;
    }

    /// The bits set in both validities, where null stands for all bits set. The result may be one of the two.
    public static long @Nullable [] intersect(long @Nullable [] left, long @Nullable [] right)
    {
        if (left == null || right == null) {
            return left == null ? right : left;
        }
        long[] both = new long[left.length];
        for (int i = 0; i < both.length; i++) {
            both[i] = left[i] & right[i];
        }
        return both;
    }

    public static long[] slice(long[] words, int offset, int length)
    {
        int first = offset >>> 6;
        int shift = offset & 63;
        long[] sliced = Arrays.copyOfRange(words, first, first + wordCount(length));
        if (shift != 0) {
            for (int i = 0; i < sliced.length; i++) {
                long next = first + i + 1 < words.length ? words[first + i + 1] : 0;
                sliced[i] = (sliced[i] >>> shift) | (next << -shift);
            }
        }
        clearSpareBits(sliced, length);
        return sliced;
    }

    public static long[] take(long[] words, int[] indexes)
    {
        long[] taken = new long[wordCount(indexes.length)];
        for (int word = 0; word < taken.length; word++) {
            long bits = 0;
            for (int i = word * Long.SIZE; i < Math.min(indexes.length, (word + 1) * Long.SIZE); i++) {
                bits |= ((words[indexes[i] >>> 6] >>> indexes[i]) & 1) << i;
            }
            taken[word] = bits;
        }
        return taken;
    }

    /// Sets in `target`, from bit `offset` on, the bits that are set in `source`.
    static void orInto(long[] source, long[] target, int offset)
    {
        int first = offset >>> 6;
        int shift = offset & 63;
        for (int i = 0; i < source.length; i++) {
            target[first + i] |= source[i] << shift;
            if (shift != 0 && source[i] >>> -shift != 0) {
                target[first + i + 1] |= source[i] >>> -shift;
            }
        }
    }
}
