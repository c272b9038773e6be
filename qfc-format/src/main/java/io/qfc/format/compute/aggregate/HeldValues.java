package io.qfc.format.compute.aggregate;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.schema.DataType;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

import static io.airlift.slice.SizeOf.sizeOfObjectArray;
import static java.util.Objects.requireNonNullElse;

/// One value of any type for each group, copied out of the batch that it came in.
public final class HeldValues
{
    /// The object and buffer headers of an array of one row.
    public static final int OVERHEAD_BYTES = 64;

    private final FlatArray absent;
    private @Nullable FlatArray[] values = {};
    private long heldBytes;

    public HeldValues(DataType type)
    {
        this.absent = ColumnArrays.nulls(type, 1);
    }

    public void grow(int capacity)
    {
        values = Arrays.copyOf(values, capacity);
    }

    /// An array of one row, or null if the group has never been given a value.
    public @Nullable FlatArray get(int group)
    {
        return values[group];
    }

    public void set(int group, ColumnArray source, int row)
    {
        FlatArray old = values[group];
        FlatArray value = source.take(new int[] {row}).flatten();
        heldBytes += value.retainedBytes() + (old == null ? OVERHEAD_BYTES : -old.retainedBytes());
        values[group] = value;
    }

    /// The values of consecutive groups, of which there is at least one. A group without a value has a null.
    public FlatArray toArray(int firstGroup, int groupCount)
    {
        List<FlatArray> parts = new ArrayList<>(groupCount);
        for (int group = firstGroup; group < firstGroup + groupCount; group++) {
            parts.add(requireNonNullElse(values[group], absent));
        }
        return ColumnArrays.concat(parts).flatten();
    }

    public long retainedBytes()
    {
        return sizeOfObjectArray(values.length) + heldBytes;
    }
}
