package io.qfc.format.encoding;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.PrefixSums;
import io.qfc.format.array.RowMask;
import io.qfc.format.bytes.Limit;
import io.qfc.format.schema.DataType;
import org.jspecify.annotations.Nullable;

import java.util.Set;

import static io.airlift.slice.SizeOf.sizeOf;
import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static io.qfc.format.encoding.packing.Lanes.BLOCK_VALUES;

/// How a sequence of items (bytes, codes, elements or rows) divides into consecutive parts:
/// `uvar total | unless there is exactly one part, int32 array sizes`. The sizes add up to the total.
final class Extents
{
    private static final double NANOS_PER_PART = 0.5;

    private final int length;
    private final int total;
    private final EncodedIntegers sizes;
    /// Where every [Lanes#BLOCK_VALUES]th part starts.
    private int @Nullable [] blockStarts;
    private int @Nullable [] starts;

    private Extents(int length, int total, EncodedIntegers sizes)
    {
        this.length = length;
        this.total = total;
        this.sizes = sizes;
    }

    /// Opens one extent for each row.
    static Extents open(StoredArray stored)
    {
        return open(stored, stored.length());
    }

    static Extents open(StoredArray stored, int length)
    {
        int total = Limit.CHUNK_BYTES.check(stored.body().readVarint());
        DataType type = DataType.Primitive.INT32;
        return new Extents(length, total, length == 1
                ? new DecodedIntegers(type, new ConstantEncoding.Repeated(new IntArray(new int[] {total}, null), 1))
                : stored.openIntegers(type, length));
    }

    /// @param offsets where each part starts, and then where the last ends
    static Proposal plan(EncodingInput input, int[] offsets)
    {
        int[] sizes = new int[offsets.length - 1];
        for (int i = 0; i < sizes.length; i++) {
            sizes[i] = offsets[i + 1] - offsets[i];
        }
        Proposal total = Proposal.ofVarint(offsets[sizes.length] - offsets[0], NANOS_PER_PART * sizes.length);
        return sizes.length == 1 ? total : total.then(input.planChild(DataType.Primitive.INT32, new IntArray(sizes, null), Set.of(EncodingId.DICTIONARY, EncodingId.DELTA)));
    }

    int length()
    {
        return length;
    }

    int total()
    {
        return total;
    }

    EncodedArray sizes()
    {
        return sizes;
    }

    /// Where each part starts, and then the total. Not to be changed.
    int[] starts()
    {
        if (starts == null) {
            starts = offsets(0, length, 0);
        }
        return starts;
    }

    /// Where one part starts. Reading consecutive parts needs no more, and so no array of all starts.
    int start(int part)
    {
        if (starts != null) {
            return starts[part];
        }
        int before = part % BLOCK_VALUES;
        return blockStarts()[part / BLOCK_VALUES] + (int) sum(sizes.borrowInts(part - before, before), before);
    }

    /// Also validates the sizes.
    private int[] blockStarts()
    {
        if (blockStarts == null) {
            int[] sums = new int[length / BLOCK_VALUES + 1];
            long sum = 0;
            for (int block = 0; block < sums.length; block++) {
                sums[block] = (int) sum;
                int count = Math.min(BLOCK_VALUES, length - block * BLOCK_VALUES);
                sum += sum(sizes.borrowInts(block * BLOCK_VALUES, count), count);
            }
            if (sum != total) {
                throw corrupt("stored lengths are negative or do not add up to %s", total);
            }
            blockStarts = sums;
        }
        return blockStarts;
    }

    /// Takes the values as unsigned, so that a negative one makes the sum greater than any total.
    private static long sum(int[] values, int count)
    {
        // The halves of a block's values cannot overflow an int, in which the loop vectorises
        int high = 0;
        int low = 0;
        for (int i = 0; i < count; i++) {
            high += values[i] >>> Character.SIZE;
            low += values[i] & Character.MAX_VALUE;
        }
        return ((long) high << Character.SIZE) + low;
    }

    /// The part that holds an item.
    int partOf(int item)
    {
        int[] all = starts();
        int from = 0;
        int to = length;
        while (to - from > 1) {
            int middle = (from + to) >>> 1;
            if (all[middle] <= item) {
                from = middle;
            }
            else {
                to = middle;
            }
        }
        return from;
    }

    /// The offsets of consecutive parts, shifted to begin at `first`.
    int[] offsets(int offset, int count, int first)
    {
        blockStarts();
        int[] offsets = new int[count + 1];
        sizes.read(offset, count, offsets);
        PrefixSums.replace(offsets, first);
        return offsets;
    }

    /// The offsets, from zero, that some distinct parts have when laid end to end.
    int[] offsets(int offset, int[] parts)
    {
        int[] all = starts();
        int[] offsets = new int[parts.length + 1];
        int end = 0;
        for (int i = 0; i < parts.length; i++) {
            end += all[offset + parts[i] + 1] - all[offset + parts[i]];
            offsets[i + 1] = end;
        }
        return offsets;
    }

    /// Selects the items of some ascending parts, among the items of `count` parts from `offset` on.
    RowMask items(int offset, int count, int[] parts)
    {
        int[] all = starts();
        RowMask items = RowMask.none(all[offset + count] - all[offset]);
        for (int part : parts) {
            Bitmaps.setRange(items.words(), all[offset + part] - all[offset], all[offset + part + 1] - all[offset + part]);
        }
        return items;
    }

    long retainedBytes()
    {
        return sizeOf(blockStarts) + sizeOf(starts) + sizes.retainedBytes();
    }
}
