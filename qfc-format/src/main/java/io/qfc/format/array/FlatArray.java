package io.qfc.format.array;

import org.jspecify.annotations.Nullable;

import static com.google.common.base.Preconditions.checkArgument;
import static io.airlift.slice.SizeOf.sizeOf;
import static java.util.Objects.checkFromIndexSize;

/// An array with one slot for each row. The slot of a null row holds an arbitrary value.
public abstract sealed class FlatArray
        implements ColumnArray
        permits BinaryArray,
                IntegerArray,
                ListArray,
                StructArray,
                WideArray
{
    private final int length;
    private final long @Nullable [] validity;

    FlatArray(int length, long @Nullable [] validity)
    {
        checkArgument(length >= 0, "length is negative");
        checkArgument(validity == null || validity.length == Bitmaps.wordCount(length), "validity does not fit %s rows", length);
        this.length = length;
        this.validity = validity;
    }

    @Override
    public final int length()
    {
        return length;
    }

    /// A [bitmap][Bitmaps] in which a set bit means that the row has a value; null if every row has.
    public final long @Nullable [] validity()
    {
        return validity;
    }

    @Override
    public final boolean isNull(int row)
    {
        return validity != null && !Bitmaps.get(validity, row);
    }

    @Override
    public final boolean mayHaveNulls()
    {
        return validity != null;
    }

    public final int nullCount()
    {
        return validity == null ? 0 : length - Bitmaps.count(validity);
    }

    @Override
    public final FlatArray flatten()
    {
        return this;
    }

    @Override
    public long retainedBytes()
    {
        return valueBytes(0, length) + sizeOf(validity);
    }

    /// The same slots under another validity.
    public abstract FlatArray withValidity(long @Nullable [] validity);

    @Override
    public abstract FlatArray slice(int offset, int length);

    @Override
    public abstract FlatArray take(int[] rows);

    final boolean coversAll(int offset, int count)
    {
        checkFromIndexSize(offset, count, length);
        return count == length;
    }

    final long @Nullable [] sliceValidity(int offset, int count)
    {
        return validity == null ? null : Bitmaps.nullIfFull(Bitmaps.slice(validity, offset, count), count);
    }

    final long @Nullable [] takeValidity(int[] rows)
    {
        return validity == null ? null : Bitmaps.nullIfFull(Bitmaps.take(validity, rows), rows.length);
    }
}
