package io.qfc.format.encoding;

import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;

/// An encoding that is part of the format.
abstract class StandardEncoding
        implements Encoding
{
    private final EncodingId id;

    StandardEncoding(EncodingId id)
    {
        this.id = id;
    }

    @Override
    public final int id()
    {
        return id.value();
    }

    @Override
    public final String name()
    {
        return id.describe();
    }

    static boolean isInteger(DataType type)
    {
        return switch (type.physicalType()) {
            case BYTE, SHORT, INT, LONG -> true;
            case WIDE, BINARY, LIST, STRUCT -> false;
        };
    }

    static boolean isScalar(DataType type)
    {
        return type.physicalType() != PhysicalType.LIST && type.physicalType() != PhysicalType.STRUCT;
    }

    /// The integer type in which the numbers derived from `type`'s values are stored.
    static DataType integerType(DataType type)
    {
        return type.physicalType() == PhysicalType.LONG ? DataType.Primitive.INT64 : DataType.Primitive.INT32;
    }
}
