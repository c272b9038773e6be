package io.qfc.format.array;

import io.qfc.format.schema.PhysicalType;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;

public final class ShortArray
        extends IntegerArray
{
    private final short[] values;

    public ShortArray(short[] values, long @Nullable [] validity)
    {
        super(values.length, validity);
        this.values = values;
    }

    public short[] values()
    {
        return values;
    }

    @Override
    public PhysicalType physicalType()
    {
        return PhysicalType.SHORT;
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
    public ShortArray withValidity(long @Nullable [] validity)
    {
        return new ShortArray(values, validity);
    }

    @Override
    public ShortArray slice(int offset, int length)
    {
        return coversAll(offset, length) ? this : new ShortArray(Arrays.copyOfRange(values, offset, offset + length), sliceValidity(offset, length));
    }

    @Override
    public ShortArray take(int[] rows)
    {
        short[] taken = new short[rows.length];
        for (int i = 0; i < rows.length; i++) {
            taken[i] = values[rows[i]];
        }
        return new ShortArray(taken, takeValidity(rows));
    }

    @Override
    public long valueBytes(int offset, int length)
    {
        return (long) length * Short.BYTES;
    }

    @Override
    Object buffer()
    {
        return values;
    }
}
