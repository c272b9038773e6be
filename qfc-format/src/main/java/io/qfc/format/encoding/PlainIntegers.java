package io.qfc.format.encoding;

import io.airlift.slice.Slice;
import io.qfc.format.schema.DataType;

/// Reads integers in the [PlainEncoding].
final class PlainIntegers
        extends EncodedIntegers
{
    private final int width;
    private final Slice bytes;

    PlainIntegers(DataType type, int length, Slice bytes)
    {
        super(type, length);
        this.width = SlotBudget.slotBytes(type.physicalType());
        this.bytes = bytes;
    }

    @Override
    void read(int offset, int count, int[] target)
    {
        if (width == Integer.BYTES) {
            bytes.getInts(offset * Integer.BYTES, target, 0, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            target[i] = (int) get(offset + i);
        }
    }

    @Override
    void read(int offset, int count, long[] target)
    {
        bytes.getLongs(offset * Long.BYTES, target, 0, count);
    }

    @Override
    long get(int row)
    {
        return switch (width) {
            case Byte.BYTES -> bytes.getByte(row);
            case Short.BYTES -> bytes.getShort(row * Short.BYTES);
            case Integer.BYTES -> bytes.getInt(row * Integer.BYTES);
            default -> bytes.getLong(row * Long.BYTES);
        };
    }

    @Override
    public String describe()
    {
        return EncodingId.PLAIN.describe();
    }

    @Override
    long partBytes()
    {
        return 0;
    }
}
