package io.qfc.format.encoding;

import io.qfc.format.schema.DataType;

import static io.qfc.format.encoding.packing.Lanes.BLOCK_VALUES;

/// Reads the [DeltaEncoding]. Deltas are summed in the caller's buffer.
final class DeltaIntegers
        extends EncodedIntegers
{
    private final EncodedIntegers anchors;
    private final EncodedIntegers deltas;
    /// Holds block `cachedBlock`, for reading single rows.
    private final Scratch cache = new Scratch();
    private int cachedBlock = -1;

    DeltaIntegers(DataType type, EncodedIntegers anchors, EncodedIntegers deltas)
    {
        super(type, deltas.length());
        this.anchors = anchors;
        this.deltas = deltas;
    }

    @Override
    void read(int offset, int count, int[] target)
    {
        deltas.read(offset, count, target);
        for (int from = 0; from < count; from = blockEnd(offset, from)) {
            int sum = (int) get(offset + from);
            target[from] = sum;
            int end = Math.min(blockEnd(offset, from), count);
            for (int i = from + 1; i < end; i++) {
                sum += target[i];
                target[i] = sum;
            }
        }
    }

    @Override
    void read(int offset, int count, long[] target)
    {
        deltas.read(offset, count, target);
        for (int from = 0; from < count; from = blockEnd(offset, from)) {
            long sum = get(offset + from);
            target[from] = sum;
            int end = Math.min(blockEnd(offset, from), count);
            for (int i = from + 1; i < end; i++) {
                sum += target[i];
                target[i] = sum;
            }
        }
    }

    private static int blockEnd(int offset, int index)
    {
        return ((offset + index) / BLOCK_VALUES + 1) * BLOCK_VALUES - offset;
    }

    @Override
    long get(int row)
    {
        int block = row / BLOCK_VALUES;
        if (row % BLOCK_VALUES == 0) {
            return anchors.get(block);
        }
        if (block != cachedBlock) {
            cachedBlock = -1;
            int first = block * BLOCK_VALUES;
            if (isLong()) {
                read(first, Math.min(BLOCK_VALUES, length() - first), cache.longs(BLOCK_VALUES));
            }
            else {
                read(first, Math.min(BLOCK_VALUES, length() - first), cache.ints(BLOCK_VALUES));
            }
            cachedBlock = block;
        }
        return isLong() ? cache.longs(BLOCK_VALUES)[row % BLOCK_VALUES] : cache.ints(BLOCK_VALUES)[row % BLOCK_VALUES];
    }

    @Override
    public String describe()
    {
        return EncodingId.DELTA.describe(deltas);
    }

    @Override
    long partBytes()
    {
        return anchors.retainedBytes() + deltas.retainedBytes() + cache.retainedBytes();
    }
}
