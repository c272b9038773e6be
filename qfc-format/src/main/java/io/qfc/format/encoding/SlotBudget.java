package io.qfc.format.encoding;

import io.qfc.format.bytes.Limit;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;

/// Adds up the fixed-width slots of a chunk's values at every level of nesting, so that a few
/// stored bytes cannot ask for more memory than a chunk may take.
final class SlotBudget
{
    private long bytes;

    static int slotBytes(PhysicalType type)
    {
        return switch (type) {
            case STRUCT -> 0;
            case BYTE -> Byte.BYTES;
            case SHORT -> Short.BYTES;
            case INT, BINARY, LIST -> Integer.BYTES;
            case LONG -> Long.BYTES;
            case WIDE -> 2 * Long.BYTES;
        };
    }

    void charge(DataType type, int length)
    {
        bytes += (long) slotBytes(type.physicalType()) * length;
        Limit.CHUNK_BYTES.check(Math.max(bytes, length));
    }
}
