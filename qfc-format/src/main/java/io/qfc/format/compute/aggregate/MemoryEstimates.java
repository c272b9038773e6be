package io.qfc.format.compute.aggregate;

import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;

/// The sizes from which the memory of a [GroupTable] is estimated before it is filled.
public final class MemoryEstimates
{
    /// One long for each group, in an array that grows by half when it is full.
    public static final int LONG_STATE_BYTES = 12;
    /// An entry in a map of longs: its key, its slots, and the room that both leave to grow.
    public static final int NARROW_ENTRY_BYTES = 32;
    /// What a map of longs may take even for few keys, because it indexes a small range of keys directly.
    public static final int ID_MAP_BYTES = 96 << 10;

    /// An entry for a wide value or a string in a dictionary, without the string's bytes.
    private static final int WIDE_ENTRY_BYTES = 64;

    private MemoryEstimates() {}

    /// The memory that it takes to remember one value of a column whose type has an order.
    public static double entryBytes(DataType type, ColumnEstimate column)
    {
        if (type.physicalType() == PhysicalType.BINARY) {
            return WIDE_ENTRY_BYTES + 2 * column.averageBytes();
        }
        return ValueOrder.of(type).orElseThrow() instanceof NarrowOrder ? NARROW_ENTRY_BYTES : WIDE_ENTRY_BYTES;
    }
}
