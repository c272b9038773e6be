package io.qfc.format.array;

import io.qfc.format.schema.PhysicalType;
import org.jspecify.annotations.Nullable;

/// An immutable run of one column's values. Arrays wrap the buffers they are given and hand them
/// out again without copying, so nobody may change a buffer once an array has it.
public sealed interface ColumnArray
        permits ConstantArray,
                DictionaryArray,
                FlatArray
{
    PhysicalType physicalType();

    int length();

    boolean isNull(int row);

    /// If false, no row is null.
    boolean mayHaveNulls();

    ColumnArray slice(int offset, int length);

    /// The given rows, in the given order; they may repeat.
    ColumnArray take(int[] rows);

    default ColumnArray select(RowMask mask)
    {
        return mask.isFull() ? this : take(mask.toRows());
    }

    /// The same values with one slot for each row.
    FlatArray flatten();

    /// The size that the given rows have once flattened, without validity.
    long valueBytes(int offset, int length);

    /// The memory that this array keeps alive.
    long retainedBytes();

    /// The value of one row of a scalar type, or null. Not for hot paths.
    @Nullable
    Scalar scalar(int row);
}
