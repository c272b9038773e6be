package io.qfc.plugin.expression.function;

import io.qfc.format.schema.DataType;

import java.math.BigInteger;

/// The integers and the decimals, whose values are whole numbers once they are scaled.
final class ExactTypes
{
    private ExactTypes() {}

    static boolean isExact(DataType type)
    {
        return switch (type) {
            case DataType.Primitive.INT8, DataType.Primitive.INT16, DataType.Primitive.INT32, DataType.Primitive.INT64 -> true;
            default -> type instanceof DataType.Decimal;
        };
    }

    static int scale(DataType type)
    {
        return type instanceof DataType.Decimal decimal ? decimal.scale() : 0;
    }

    /// Whether an exact type can hold the unscaled value.
    static boolean fits(DataType type, BigInteger value)
    {
        return switch (type) {
            case DataType.Decimal decimal -> value.abs().compareTo(BigInteger.TEN.pow(decimal.precision())) < 0;
            case DataType.Primitive.INT8 -> value.bitLength() < Byte.SIZE;
            case DataType.Primitive.INT16 -> value.bitLength() < Short.SIZE;
            case DataType.Primitive.INT32 -> value.bitLength() < Integer.SIZE;
            default -> value.bitLength() < Long.SIZE;
        };
    }
}
