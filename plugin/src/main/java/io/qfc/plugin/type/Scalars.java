package io.qfc.plugin.type;

import io.airlift.slice.Slice;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.Scalar;
import io.trino.spi.block.ValueBlock;
import io.trino.spi.block.VariableWidthBlock;
import io.trino.spi.type.RealType;
import io.trino.spi.type.Type;
import org.jspecify.annotations.Nullable;

import static io.trino.spi.type.TypeUtils.readNativeValue;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static java.util.Objects.requireNonNull;

/// Converts non-null values of scalar types between Trino's native form and the format's.
public final class Scalars
{
    private Scalars() {}

    public static Scalar toScalar(Type type, Object value)
    {
        return switch (value) {
            case Long bits -> Scalar.of(type instanceof RealType ? bits.intValue() : bits.longValue());
            case Double number -> Scalar.of(Double.doubleToRawLongBits(number));
            case Slice bytes when type.getValueBlockType() == VariableWidthBlock.class -> Scalar.of(bytes);
            default -> requireNonNull(BlockArrays.toFlatArray(writeNativeValue(type, value)).scalar(0));
        };
    }

    public static Object toNative(Type type, Scalar scalar)
    {
        if (scalar instanceof Scalar.Narrow(long value) && type.getJavaType() == long.class) {
            return value;
        }
        return requireNonNull(readNativeValue(type, toBlock(type, scalar), 0));
    }

    /// A block of one row, which is null if `scalar` is. A null may be of any type.
    public static ValueBlock toBlock(Type type, @Nullable Scalar scalar)
    {
        return new BlockConverter(type).toValueBlock(ColumnArrays.constant(TypeMapping.toStorageType(type), scalar, 1).value());
    }
}
