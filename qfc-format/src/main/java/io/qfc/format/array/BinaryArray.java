package io.qfc.format.array;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.schema.PhysicalType;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;

import static io.airlift.slice.SizeOf.sizeOf;
import static java.util.Objects.requireNonNull;

/// Byte strings: row `i` is `data[offsets[i]]` up to `data[offsets[i + 1]]`.
/// The first offset need not be zero, and `data` may go on after the last.
public final class BinaryArray
        extends FlatArray
{
    private final byte[] data;
    private final int[] offsets;

    public BinaryArray(byte[] data, int[] offsets, long @Nullable [] validity)
    {
        super(offsets.length - 1, validity);
        this.data = requireNonNull(data, "data is null");
        this.offsets = offsets;
    }

    public byte[] data()
    {
        return data;
    }

    public int[] offsets()
    {
        return offsets;
    }

    public int valueLength(int row)
    {
        return offsets[row + 1] - offsets[row];
    }

    /// A view of the row's slot.
    public Slice get(int row)
    {
        return Slices.wrappedBuffer(data, offsets[row], valueLength(row));
    }

    @Override
    public PhysicalType physicalType()
    {
        return PhysicalType.BINARY;
    }

    @Override
    public BinaryArray withValidity(long @Nullable [] validity)
    {
        return new BinaryArray(data, offsets, validity);
    }

    /// The result shares this array's bytes.
    @Override
    public BinaryArray slice(int offset, int length)
    {
        return coversAll(offset, length) ? this : new BinaryArray(data, Arrays.copyOfRange(offsets, offset, offset + length + 1), sliceValidity(offset, length));
    }

    @Override
    public BinaryArray take(int[] rows)
    {
        int[] takenOffsets = Offsets.take(offsets, rows);
        byte[] taken = new byte[takenOffsets[rows.length]];
        for (int i = 0; i < rows.length; i++) {
            System.arraycopy(data, offsets[rows[i]], taken, takenOffsets[i], takenOffsets[i + 1] - takenOffsets[i]);
        }
        return new BinaryArray(taken, takenOffsets, takeValidity(rows));
    }

    @Override
    public long valueBytes(int offset, int length)
    {
        return (long) length * Integer.BYTES + offsets[offset + length] - offsets[offset];
    }

    @Override
    public long retainedBytes()
    {
        return sizeOf(data) + sizeOf(offsets) + sizeOf(validity());
    }

    @Override
    public @Nullable Scalar scalar(int row)
    {
        return isNull(row) ? null : Scalar.of(get(row).copy());
    }
}
