package io.qfc.format.array;

import io.qfc.format.schema.PhysicalType;
import org.jspecify.annotations.Nullable;

import static com.google.common.base.Preconditions.checkArgument;
import static io.airlift.slice.SizeOf.sizeOf;

/// Lists: row `i` is the elements from `offsets[i]` up to `offsets[i + 1]`. The offsets start at
/// zero and end at the number of elements. A null row has no elements.
public final class ListArray
        extends FlatArray
{
    private final int[] offsets;
    private final ColumnArray elements;

    public ListArray(int[] offsets, ColumnArray elements, long @Nullable [] validity)
    {
        super(offsets.length - 1, validity);
        checkArgument(offsets[0] == 0 && offsets[offsets.length - 1] == elements.length(), "offsets do not span the elements");
        this.offsets = offsets;
        this.elements = elements;
    }

    public int[] offsets()
    {
        return offsets;
    }

    public ColumnArray elements()
    {
        return elements;
    }

    @Override
    public PhysicalType physicalType()
    {
        return PhysicalType.LIST;
    }

    @Override
    public ListArray withValidity(long @Nullable [] validity)
    {
        return new ListArray(offsets, elements, validity);
    }

    @Override
    public ListArray slice(int offset, int length)
    {
        if (coversAll(offset, length)) {
            return this;
        }
        int[] sliced = new int[length + 1];
        Offsets.append(offsets, offset, length, sliced, 0);
        return new ListArray(sliced, elements.slice(offsets[offset], sliced[length]), sliceValidity(offset, length));
    }

    @Override
    public ListArray take(int[] rows)
    {
        int[] takenOffsets = Offsets.take(offsets, rows);
        int[] elementRows = new int[takenOffsets[rows.length]];
        for (int i = 0; i < rows.length; i++) {
            int shift = offsets[rows[i]] - takenOffsets[i];
            for (int element = takenOffsets[i]; element < takenOffsets[i + 1]; element++) {
                elementRows[element] = element + shift;
            }
        }
        return new ListArray(takenOffsets, elements.take(elementRows), takeValidity(rows));
    }

    @Override
    public long valueBytes(int offset, int length)
    {
        return (long) length * Integer.BYTES + elements.valueBytes(offsets[offset], offsets[offset + length] - offsets[offset]);
    }

    @Override
    public long retainedBytes()
    {
        return sizeOf(offsets) + elements.retainedBytes() + sizeOf(validity());
    }

    @Override
    public Scalar scalar(int row)
    {
        throw new UnsupportedOperationException("a list is not a scalar");
    }
}
