package io.qfc.format.array;

import io.qfc.format.schema.PhysicalType;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;

public final class IntArray
        extends IntegerArray
{
    private final int[] values;

    public IntArray(int[] values, long @Nullable [] validity)
    {
        super(values.length, validity);
        this.values = values;
    }

    public int[] values()
    {
        return values;
    }

    @Override
    public PhysicalType physicalType()
    {
        return PhysicalType.INT;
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
    public IntArray withValidity(long @Nullable [] validity)
    {
        return new IntArray(values, validity);
    }

    @Override
    public IntArray slice(int offset, int length)
    {
        return coversAll(offset, length) ? this : new IntArray(Arrays.copyOfRange(values, offset, offset + length), sliceValidity(offset, length));
    }

    @Override
    public IntArray take(int[] rows)
    {
        int[] taken = new int[rows.length];
        for (int i = 0; i < rows.length; i++) {
            taken[i] = values[rows[i]];
        }
        return new IntArray(taken, takeValidity(rows));
    }

    @Override
    public long valueBytes(int offset, int length)
    {
        return (long) length * Integer.BYTES;
    }

    @Override
    Object buffer()
    {
        return values;
    }
}
