package io.qfc.format.array;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;

import static java.util.Objects.checkFromIndexSize;

/// A mutable selection among the rows of a batch. Filters narrow it in place.
public final class RowMask
{
    private final long[] words;
    private final int length;

    private RowMask(long[] words, int length)
    {
        this.words = words;
        this.length = length;
    }

    public static RowMask all(int length)
    {
        return new RowMask(Bitmaps.full(length), length);
    }

    public static RowMask none(int length)
    {
        return new RowMask(new long[Bitmaps.wordCount(length)], length);
    }

    /// The number of rows, selected or not.
    public int length()
    {
        return length;
    }

    /// The live [bitmap][Bitmaps], for kernels.
    public long[] words()
    {
        return words;
    }

    public boolean contains(int row)
    {
        return Bitmaps.get(words, row);
    }

    public void add(int row)
    {
        Bitmaps.set(words, row);
    }

    public void remove(int row)
    {
        Bitmaps.clear(words, row);
    }

    public void clear()
    {
        Arrays.fill(words, 0);
    }

    public int count()
    {
        return Bitmaps.count(words);
    }

    public boolean isEmpty()
    {
        return next(0) < 0;
    }

    public boolean isFull()
    {
        long all = -1;
        for (int index = 0; index < length / Long.SIZE; index++) {
            all &= words[index];
        }
        return all == -1 && (length % Long.SIZE == 0 || words[length / Long.SIZE] == ~(-1L << length));
    }

    /// The first selected row at or after `row`, or -1.
    public int next(int row)
    {
        for (int index = row >>> 6; index < words.length; index++) {
            long word = index == row >>> 6 ? words[index] & (-1L << row) : words[index];
            if (word != 0) {
                return index * Long.SIZE + Long.numberOfTrailingZeros(word);
            }
        }
        return -1;
    }

    /// The selected rows, ascending.
    public int[] toRows()
    {
        return SetBits.of(words);
    }

    /// Keeps the rows whose bit is set in `bitmap`; null keeps all.
    public void retain(long @Nullable [] bitmap)
    {
        if (bitmap != null) {
            for (int i = 0; i < words.length; i++) {
                words[i] &= bitmap[i];
            }
        }
    }

    /// Keeps the selected rows that pass `test`.
    public void retainIf(IntPredicate test)
    {
        for (int index = 0; index < words.length; index++) {
            long kept = 0;
            for (long word = words[index]; word != 0; word &= word - 1) {
                if (test.test(index * Long.SIZE + Long.numberOfTrailingZeros(word))) {
                    kept |= word & -word;
                }
            }
            words[index] = kept;
        }
    }

    /// Keeps the `i`th selected row if `survivors`, a mask over the selected rows alone, contains `i`.
    public void retainSelected(RowMask survivors)
    {
        int taken = 0;
        for (int index = 0; index < words.length; index++) {
            long word = words[index];
            if (word != 0) {
                int shift = taken & 63;
                long bits = survivors.words[taken >>> 6] >>> shift;
                if (shift + Long.bitCount(word) > Long.SIZE) {
                    bits |= survivors.words[(taken >>> 6) + 1] << -shift;
                }
                words[index] = Long.expand(bits, word);
                taken += Long.bitCount(word);
            }
        }
    }

    /// Keeps the rows that `refine` keeps for at least one of `alternatives`.
    /// Each alternative sees only the rows that the earlier ones turned down.
    public <T> void retainAny(List<T> alternatives, BiConsumer<T, RowMask> refine)
    {
        RowMask undecided = copy();
        for (int i = 0; i < alternatives.size() && !undecided.isEmpty(); i++) {
            RowMask matches = undecided.copy();
            refine.accept(alternatives.get(i), matches);
            undecided.removeAll(matches);
        }
        removeAll(undecided);
    }

    public void addAll(RowMask other)
    {
        for (int i = 0; i < words.length; i++) {
            words[i] |= other.words[i];
        }
    }

    public void removeAll(RowMask other)
    {
        for (int i = 0; i < words.length; i++) {
            words[i] &= ~other.words[i];
        }
    }

    public RowMask copy()
    {
        return new RowMask(words.clone(), length);
    }

    /// A copy of part of this mask.
    public RowMask slice(int offset, int length)
    {
        checkFromIndexSize(offset, length, this.length);
        return new RowMask(Bitmaps.slice(words, offset, length), length);
    }

    /// Overwrites the rows from `offset` on with `part`.
    public void replace(int offset, RowMask part)
    {
        checkFromIndexSize(offset, part.length, length);
        Bitmaps.clearRange(words, offset, part.length);
        Bitmaps.orInto(part.words, words, offset);
    }

    @Override
    public String toString()
    {
        return "%s of %s rows".formatted(count(), length);
    }
}
