package io.qfc.format.array;

import io.qfc.format.schema.PhysicalType;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;

public final class ByteArray
        extends IntegerArray
{
    private final byte[] values;

    public ByteArray(byte[] values, long @Nullable [] validity)
    {
        super(values.length, validity);
        this.values = values;
    }

    public byte[] values()
    {
        return values;
    }

    @Override
    public PhysicalType physicalType()
    {
        return PhysicalType.BYTE;
    }

    @Override
    public long get(int row)
    {
        return values[row];
    }

    @Override
    public long[] toLongs()
    {
        long[] longs = new long[values.length];
        for (int i = 0; i < values.length; i++) {
            longs[i] = values[i];
        }
        return longs;
    }

    @Override
    public ByteArray withValidity(long @Nullable [] validity)
    {
        return new ByteArray(values, validity);
    }

    @Override
    public ByteArray slice(int offset, int length)
    {
        return coversAll(offset, length) ? this : new ByteArray(Arrays.copyOfRange(values, offset, offset + length), sliceValidity(offset, length));
    }

    @Override
    public ByteArray take(int[] rows)
    {
        byte[] taken = new byte[rows.length];
        for (int i = 0; i < rows.length; i++) {
            taken[i] = values[rows[i]];
        }
        return new ByteArray(taken, takeValidity(rows));
    }

    @Override
    public long valueBytes(int offset, int length)
    {
        return (long) length * Byte.BYTES;
    }

    @Override
    Object buffer()
    {
        return values;
    }
}
