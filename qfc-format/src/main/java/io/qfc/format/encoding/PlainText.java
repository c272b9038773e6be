package io.qfc.format.encoding;

import io.airlift.slice.Slice;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.expression.ValuePredicate;

import static java.util.Objects.checkFromIndexSize;

/// Reads byte strings in the [PlainEncoding].
record PlainText(Extents extents, Slice bytes)
        implements EncodedArray
{
    @Override
    public int length()
    {
        return extents.length();
    }

    @Override
    public ColumnArray decode(int offset, int count)
    {
        checkFromIndexSize(offset, count, length());
        int[] offsets = extents.offsets(offset, count, 0);
        Expansion.checkText(offsets);
        return new BinaryArray(bytes.getBytes(extents.start(offset), offsets[count]), offsets, null);
    }

    @Override
    public ColumnArray decode(int offset, RowMask mask)
    {
        checkFromIndexSize(offset, mask.length(), length());
        if (mask.isFull()) {
            return decode(offset, mask.length());
        }
        int[] rows = mask.toRows();
        int[] starts = extents.starts();
        int[] offsets = extents.offsets(offset, rows);
        Expansion.checkText(offsets);
        byte[] data = new byte[offsets[rows.length]];
        for (int i = 0; i < rows.length; i++) {
            bytes.getBytes(starts[offset + rows[i]], data, offsets[i], offsets[i + 1] - offsets[i]);
        }
        return new BinaryArray(data, offsets, null);
    }

    /// Tests the stored bytes where they lie.
    @Override
    public void refine(ValuePredicate predicate, int offset, RowMask mask)
    {
        checkFromIndexSize(offset, mask.length(), length());
        if (!Selections.isDense(mask)) {
            EncodedArray.super.refine(predicate, offset, mask);
            return;
        }
        int[] offsets = extents.offsets(offset, mask.length(), bytes.byteArrayOffset() + extents.start(offset));
        predicate.refineFlat(new BinaryArray(bytes.byteArray(), offsets, null), mask);
    }

    @Override
    public String describe()
    {
        return EncodingId.PLAIN.describe();
    }

    @Override
    public long retainedBytes()
    {
        return extents.retainedBytes();
    }
}
