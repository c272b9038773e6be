package io.qfc.format.encoding;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.schema.DataType;
import org.jspecify.annotations.Nullable;

import java.util.Set;

import static io.airlift.slice.SizeOf.sizeOf;

/// Which rows have a value: `uvar stored (0 or 1) | if stored, int64 array words`. The words are
/// a [bitmap][Bitmaps], so long runs of nulls or values shrink as any equal numbers do.
final class Validity
{
    private final int length;
    private final @Nullable EncodedIntegers stored;
    private long @Nullable [] words;

    private Validity(int length, @Nullable EncodedIntegers stored)
    {
        this.length = length;
        this.stored = stored;
    }

    static Validity open(StoredArray array)
    {
        boolean present = array.body().readCount("a validity's presence", 1) == 1;
        return new Validity(array.length(), present ? array.openIntegers(DataType.Primitive.INT64, Bitmaps.wordCount(array.length())) : null);
    }

    static Proposal plan(EncodingInput input)
    {
        long[] words = input.values().validity();
        if (words == null) {
            return Proposal.ofVarint(0, 0);
        }
        return Proposal.ofVarint(1, 0).then(input.planChild(DataType.Primitive.INT64, new LongArray(words, null), Set.of(EncodingId.DELTA)));
    }

    /// The whole bitmap. Not to be changed.
    long[] words()
    {
        if (words == null) {
            words = stored == null ? Bitmaps.full(length) : stored.longs(0, stored.length());
            Bitmaps.clearSpareBits(words, length);
        }
        return words;
    }

    /// The validity of a range, or null if no row of it is null.
    long @Nullable [] slice(int offset, int count)
    {
        return stored == null ? null : Bitmaps.nullIfFull(Bitmaps.slice(words(), offset, count), count);
    }

    /// The validity of the selected rows, or null if none is null.
    long @Nullable [] select(int offset, RowMask mask)
    {
        long[] range = slice(offset, mask.length());
        return range == null ? null : Bitmaps.nullIfFull(compress(range, mask.words()), mask.count());
    }

    /// The bits of `bitmap` at the places that are set in `selection`, side by side.
    static long[] compress(long[] bitmap, long[] selection)
    {
        long[] result = new long[Bitmaps.wordCount(Bitmaps.count(selection))];
        int position = 0;
        for (int i = 0; i < selection.length; i++) {
            long bits = Long.compress(bitmap[i], selection[i]);
            if (bits != 0) {
                result[position >>> 6] |= bits << position;
                long carried = bits >>> 1 >>> ~position;
                if (carried != 0) {
                    result[(position >>> 6) + 1] = carried;
                }
            }
            position += Long.bitCount(selection[i]);
        }
        return result;
    }

    long retainedBytes()
    {
        return sizeOf(words) + (stored == null ? 0 : stored.retainedBytes());
    }
}
