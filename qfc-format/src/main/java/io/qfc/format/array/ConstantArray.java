package io.qfc.format.array;

import io.qfc.format.schema.PhysicalType;
import org.jspecify.annotations.Nullable;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.checkFromIndexSize;

/// One value, or null, repeated.
public final class ConstantArray
        implements ColumnArray
{
    private final FlatArray value;
    private final int length;

    /// @param value an array of one row
    public ConstantArray(FlatArray value, int length)
    {
        checkArgument(value.length() == 1, "a constant has one value, not %s", value.length());
        checkArgument(length >= 0, "length is negative");
        this.value = value;
        this.length = length;
    }

    public FlatArray value()
    {
        return value;
    }

    @Override
    public PhysicalType physicalType()
    {
        return value.physicalType();
    }

    @Override
    public int length()
    {
        return length;
    }

    @Override
    public boolean isNull(int row)
    {
        return value.isNull(0);
    }

    @Override
    public boolean mayHaveNulls()
    {
        return value.isNull(0);
    }

    @Override
    public ConstantArray slice(int offset, int length)
    {
        checkFromIndexSize(offset, length, this.length);
        return new ConstantArray(value, length);
    }

    @Override
    public ConstantArray take(int[] rows)
    {
        return new ConstantArray(value, rows.length);
    }

    @Override
    public FlatArray flatten()
    {
        return value.take(new int[length]);
    }

    @Override
    public long valueBytes(int offset, int length)
    {
        return value.valueBytes(0, 1) * length;
    }

    @Override
    public long retainedBytes()
    {
        return value.retainedBytes();
    }

    @Override
    public @Nullable Scalar scalar(int row)
    {
        return value.scalar(0);
    }
}
