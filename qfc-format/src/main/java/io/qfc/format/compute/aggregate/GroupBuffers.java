package io.qfc.format.compute.aggregate;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.schema.PhysicalType;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/// The values of one column of up to eight bytes, dealt out to an array for each group in one pass over the rows.
final class GroupBuffers
{
    private final PhysicalType type;
    private final long[][] values;
    /// Null until a value is.
    private long @Nullable [][] validity;
    private final int[] filled;

    /// @param counts the number of rows that each group is going to get
    GroupBuffers(PhysicalType type, int[] counts)
    {
        this.type = type;
        this.values = Arrays.stream(counts).mapToObj(long[]::new).toArray(long[][]::new);
        this.filled = new int[counts.length];
    }

    static boolean supports(PhysicalType type)
    {
        return type == PhysicalType.LONG || type == PhysicalType.INT || type == PhysicalType.SHORT || type == PhysicalType.BYTE;
    }

    /// Appends row `i` to group `groups[i]`.
    void add(int[] groups, ColumnArray column)
    {
        IntegerArray flat = (IntegerArray) column.flatten();
        long[] slots = flat.toLongs();
        long[] present = flat.validity();
        if (present == null) {
            for (int row = 0; row < groups.length; row++) {
                int group = groups[row];
                values[group][filled[group]] = slots[row];
                filled[group]++;
            }
            return;
        }

        long[][] groupValidity = allocatedValidity();
        for (int row = 0; row < groups.length; row++) {
            int group = groups[row];
            int position = filled[group];
            values[group][position] = slots[row];
            groupValidity[group][position >>> 6] ^= (~present[row >>> 6] >>> row & 1) << position;
            filled[group]++;
        }
    }

    private long[][] allocatedValidity()
    {
        if (validity == null) {
            validity = Arrays.stream(values).map(group -> Bitmaps.full(group.length)).toArray(long[][]::new);
        }
        return validity;
    }

    /// The rows of a group, once all have been added.
    FlatArray get(int group)
    {
        return IntegerArray.of(type, values[group], validity == null ? null : Bitmaps.nullIfFull(validity[group], values[group].length));
    }
}
