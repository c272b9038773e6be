package io.qfc.format.array;

import io.qfc.format.schema.PhysicalType;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;

public final class LongArray
        extends IntegerArray
{
    private final long[] values;

    public LongArray(long[] values, long @Nullable [] validity)
    {
        super(values.length, validity);
        this.values = values;
    }

    public long[] values()
    {
        return values;
    }

    @Override
    public PhysicalType physicalType()
    {
        return PhysicalType.LONG;
    }

    @Override
    public long get(int row)
    {
        return values[row];
    }

    @Override
    public long[] toLongs()
    {
        return values;
    }

    @Override
    public LongArray withValidity(long @Nullable [] validity)
    {
        return new LongArray(values, validity);
    }

    @Override
    public LongArray slice(int offset, int length)
    {
        return coversAll(offset, length) ? this : new LongArray(Arrays.copyOfRange(values, offset, offset + length), sliceValidity(offset, length));
    }

    @Override
    public LongArray take(int[] rows)
    {
        long[] taken = new long[rows.length];
        for (int i = 0; i < rows.length; i++) {
            taken[i] = values[rows[i]];
        }
        return new LongArray(taken, takeValidity(rows));
    }

    @Override
    public long valueBytes(int offset, int length)
    {
        return (long) length * Long.BYTES;
    }

    @Override
    Object buffer()
    {
        return values;
    }
}
