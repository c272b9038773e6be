package io.qfc.format.qfc1;

import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.schema.DataType;

import java.util.Arrays;
import java.util.Optional;

import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// The four types of version 1, and the `scalar` form in which each stores a value.
public enum Qfc1Type
{
    /// `u8`, true unless zero.
    BOOLEAN(0, DataType.Primitive.BOOLEAN),
    /// `svar`.
    INT64(1, DataType.Primitive.INT64),
    /// `u64` of IEEE 754 bits.
    FLOAT64(2, DataType.Primitive.FLOAT64),
    /// `blob` of strict UTF-8.
    UTF8(3, DataType.Utf8.UNBOUNDED);

    private final int tag;
    private final DataType dataType;

    Qfc1Type(int tag, DataType dataType)
    {
        this.tag = tag;
        this.dataType = dataType;
    }

    /// The type that holds every value of `type`, if there is one. A limit on the length of text is not stored.
    public static Optional<Qfc1Type> of(DataType type)
    {
        return type instanceof DataType.Utf8 ? Optional.of(UTF8) : Arrays.stream(values()).filter(candidate -> candidate.dataType.equals(type)).findFirst();
    }

    static Qfc1Type fromTag(int tag)
    {
        for (Qfc1Type type : values()) {
            if (type.tag == tag) {
                return type;
            }
        }
        throw corrupt("unknown type tag %s", tag);
    }

    int tag()
    {
        return tag;
    }

    DataType dataType()
    {
        return dataType;
    }

    /// The order of bounds, in which values are equal only if their bits are. For floats it is IEEE 754's
    /// total order: negative zero is below zero, and a NaN lies beyond the infinity of its sign.
    int compare(FlatArray values, int leftRow, int rightRow)
    {
        if (values instanceof BinaryArray text) {
            int[] offsets = text.offsets();
            return Arrays.compareUnsigned(text.data(), offsets[leftRow], offsets[leftRow + 1], text.data(), offsets[rightRow], offsets[rightRow + 1]);
        }
        IntegerArray numbers = (IntegerArray) values;
        return Long.compare(sortKey(numbers.get(leftRow)), sortKey(numbers.get(rightRow)));
    }

    long sortKey(long value)
    {
        return this == FLOAT64 && value < 0 ? value ^ Long.MAX_VALUE : value;
    }

    void write(FlatArray values, int row, ByteWriter out)
    {
        switch (this) {
            case BOOLEAN -> out.writeByte((int) ((IntegerArray) values).get(row));
            case INT64 -> out.writeSignedVarint(((LongArray) values).get(row));
            case FLOAT64 -> out.writeLong(((LongArray) values).get(row));
            case UTF8 -> out.writeBlob(((BinaryArray) values).get(row));
        }
    }

    /// The number of bytes that [#write] writes.
    int storedBytes(FlatArray values, int row)
    {
        return switch (this) {
            case BOOLEAN -> Byte.BYTES;
            case INT64 -> {
                long value = ((LongArray) values).get(row);
                yield ByteWriter.varintBytes((value << 1) ^ (value >> 63));
            }
            case FLOAT64 -> Long.BYTES;
            case UTF8 -> {
                int length = ((BinaryArray) values).valueLength(row);
                yield ByteWriter.varintBytes(length) + length;
            }
        };
    }
}
