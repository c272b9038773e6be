package io.qfc.format.encoding;

import io.airlift.slice.Slice;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.WideArray;

import static java.util.Objects.checkFromIndexSize;

/// Reads wide values in the [PlainEncoding].
record PlainWide(Slice bytes)
        implements EncodedArray
{
    private static final int WIDTH = 2 * Long.BYTES;

    @Override
    public int length()
    {
        return bytes.length() / WIDTH;
    }

    @Override
    public ColumnArray decode(int offset, int count)
    {
        checkFromIndexSize(offset, count, length());
        return new WideArray(bytes.getLongs(offset * WIDTH, 2 * count), null);
    }

    @Override
    public ColumnArray decode(int offset, RowMask mask)
    {
        checkFromIndexSize(offset, mask.length(), length());
        if (mask.isFull()) {
            return decode(offset, mask.length());
        }
        int[] rows = mask.toRows();
        long[] values = new long[2 * rows.length];
        for (int i = 0; i < rows.length; i++) {
            values[2 * i] = bytes.getLong((offset + rows[i]) * WIDTH);
            values[2 * i + 1] = bytes.getLong((offset + rows[i]) * WIDTH + Long.BYTES);
        }
        return new WideArray(values, null);
    }

    @Override
    public String describe()
    {
        return EncodingId.PLAIN.describe();
    }

    @Override
    public long retainedBytes()
    {
        return 0;
    }
}
