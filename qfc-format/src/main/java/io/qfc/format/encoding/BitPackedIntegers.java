package io.qfc.format.encoding;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.RowMask;
import io.qfc.format.expression.LongRanges;
import io.qfc.format.schema.DataType;

import java.util.Arrays;

import static io.airlift.slice.SizeOf.instanceSize;
import static io.qfc.format.encoding.packing.Lanes.BLOCK_VALUES;

/// Reads the [BitPackedEncoding]. Whole blocks are unpacked straight into the caller's buffer.
final class BitPackedIntegers
        extends EncodedIntegers
{
    private static final int BLOCK_SIZE = instanceSize(PackedBlock.class);
    private static final int BLOCK_WORDS = BLOCK_VALUES / Long.SIZE;
    /// Each range costs a pass over the packed values; past this, one lookup for each row is cheaper.
    private static final int MAX_COMPARED_RANGES = 8;

    private final long base;
    private final long scale;
    private final PackedBlock[] blocks;
    private final Scratch partial = new Scratch();

    BitPackedIntegers(DataType type, int length, long base, long scale, PackedBlock[] blocks)
    {
        super(type, length);
        this.base = base;
        this.scale = scale;
        this.blocks = blocks;
    }

    @Override
    void read(int offset, int count, int[] target)
    {
        int addend = scale == 1 ? (int) base : 0;
        int done = 0;
        while (done < count) {
            PackedBlock block = blocks[(offset + done) / BLOCK_VALUES];
            int skipped = (offset + done) % BLOCK_VALUES;
            int taken = Math.min(BLOCK_VALUES - skipped, count - done);
            if (taken == BLOCK_VALUES) {
                block.unpack(addend, target, done);
            }
            else {
                int[] whole = partial.ints(BLOCK_VALUES);
                block.unpack(addend, whole, 0);
                System.arraycopy(whole, skipped, target, done, taken);
            }
            if (scale != 1) {
                for (int i = done; i < done + taken; i++) {
                    target[i] = (int) base + (int) scale * target[i];
                }
            }
            done += taken;
        }
    }

    @Override
    void read(int offset, int count, long[] target)
    {
        long addend = scale == 1 ? base : 0;
        int done = 0;
        while (done < count) {
            PackedBlock block = blocks[(offset + done) / BLOCK_VALUES];
            int skipped = (offset + done) % BLOCK_VALUES;
            int taken = Math.min(BLOCK_VALUES - skipped, count - done);
            if (taken == BLOCK_VALUES) {
                block.unpack(addend, target, done);
            }
            else {
                long[] whole = partial.longs(BLOCK_VALUES);
                block.unpack(addend, whole, 0);
                System.arraycopy(whole, skipped, target, done, taken);
            }
            if (scale != 1) {
                for (int i = done; i < done + taken; i++) {
                    target[i] = base + scale * target[i];
                }
            }
            done += taken;
        }
    }

    @Override
    long get(int row)
    {
        long value = base + scale * blocks[row / BLOCK_VALUES].get(row % BLOCK_VALUES);
        return isLong() ? value : (int) value;
    }

    /// Compares the packed numbers, in the blocks that have a selected row.
    @Override
    void refine(LongRanges ranges, int offset, RowMask mask)
    {
        if (ranges.rangeCount() > MAX_COMPARED_RANGES || Selections.isSparse(mask.count() * 4, mask.length())) {
            super.refine(ranges, offset, mask);
            return;
        }
        long[] steps = toSteps(ranges);
        int skipped = offset % BLOCK_VALUES;
        long[] hits = new long[Math.ceilDiv(skipped + mask.length(), BLOCK_VALUES) * BLOCK_WORDS];
        int row = mask.next(0);
        while (row >= 0) {
            int block = (skipped + row) / BLOCK_VALUES;
            blocks[offset / BLOCK_VALUES + block].mark(steps, hits, block * BLOCK_WORDS);
            row = mask.next((block + 1) * BLOCK_VALUES - skipped);
        }
        mask.retain(skipped == 0 ? hits : Bitmaps.slice(hits, skipped, mask.length()));
    }

    /// The ranges that hold a step, as pairs of unsigned steps. No value lies below the base.
    private long[] toSteps(LongRanges ranges)
    {
        long[] steps = new long[2 * ranges.rangeCount()];
        int size = 0;
        for (int range = ranges.firstRangeReaching(base); range < ranges.rangeCount(); range++) {
            long low = ranges.low(range) <= base ? 0 : Long.divideUnsigned(ranges.low(range) - base - 1, scale) + 1;
            long high = Long.divideUnsigned(ranges.high(range) - base, scale);
            if (Long.compareUnsigned(low, high) <= 0) {
                steps[size] = low;
                steps[size + 1] = high;
                size += 2;
            }
        }
        return Arrays.copyOf(steps, size);
    }

    @Override
    public String describe()
    {
        return EncodingId.BITPACKED.describe();
    }

    @Override
    long partBytes()
    {
        return (long) blocks.length * BLOCK_SIZE + partial.retainedBytes();
    }
}
