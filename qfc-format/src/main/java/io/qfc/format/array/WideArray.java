package io.qfc.format.array;

import io.qfc.format.schema.PhysicalType;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;

import static com.google.common.base.Preconditions.checkArgument;

/// Values of two longs: row `i` has its high part at `2 * i` and its low part at `2 * i + 1`.
public final class WideArray
        extends FlatArray
{
    private final long[] values;

    public WideArray(long[] values, long @Nullable [] validity)
    {
        super(values.length / 2, validity);
        checkArgument(values.length % 2 == 0, "odd number of longs");
        this.values = values;
    }

    public long[] values()
    {
        return values;
    }

    public long high(int row)
    {
        return values[2 * row];
    }

    public long low(int row)
    {
        return values[2 * row + 1];
    }

    @Override
    public PhysicalType physicalType()
    {
        return PhysicalType.WIDE;
    }

    @Override
    public WideArray withValidity(long @Nullable [] validity)
    {
        return new WideArray(values, validity);
    }

    @Override
    public WideArray slice(int offset, int length)
    {
        return coversAll(offset, length) ? this : new WideArray(Arrays.copyOfRange(values, 2 * offset, 2 * (offset + length)), sliceValidity(offset, length));
    }

    @Override
    public WideArray take(int[] rows)
    {
        long[] taken = new long[2 * rows.length];
        for (int i = 0; i < rows.length; i++) {
            taken[2 * i] = high(rows[i]);
            taken[2 * i + 1] = low(rows[i]);
        }
        return new WideArray(taken, takeValidity(rows));
    }

    @Override
    public long valueBytes(int offset, int length)
    {
        return 2L * Long.BYTES * length;
    }

    @Override
    public @Nullable Scalar scalar(int row)
    {
        return isNull(row) ? null : new Scalar.Wide(high(row), low(row));
    }
}
