package io.qfc.format.array;

import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;

import java.util.Optional;
import java.util.UUID;

/// The total order of a scalar type, which is part of the format. Values that SQL calls equal
/// compare as equal: the two zeros, or one instant in two zones. NaNs are equal and come last.
public sealed interface ValueOrder
        permits BinaryOrder,
                NarrowOrder,
                WideOrder
{
    /// Empty for nested and opaque types.
    static Optional<ValueOrder> of(DataType type)
    {
        boolean wide = type.physicalType() == PhysicalType.WIDE;
        return Optional.ofNullable(switch (type) {
            case DataType.Primitive primitive -> switch (primitive) {
                case NULL, BOOLEAN, INT8, INT16, INT32, INT64, DATE, INTERVAL_MONTHS, INTERVAL -> NarrowOrder.SIGNED;
                case FLOAT32 -> NarrowOrder.FLOAT32;
                case FLOAT64 -> NarrowOrder.FLOAT64;
                case BINARY -> BinaryOrder.BYTES;
                case UUID, IP_ADDRESS -> WideOrder.NETWORK_BYTES;
            };
            case DataType.Utf8 _ -> BinaryOrder.BYTES;
            case DataType.Char _ -> BinaryOrder.SPACE_PADDED;
            case DataType.Time time when time.zoned() -> wide ? WideOrder.ZONED_TIME : NarrowOrder.ZONED_TIME;
            case DataType.Timestamp timestamp when timestamp.zoned() -> wide ? WideOrder.ZONED_TIMESTAMP : NarrowOrder.ZONED_TIMESTAMP;
            case DataType.Decimal _, DataType.Time _, DataType.Timestamp _ -> wide ? WideOrder.SIGNED : NarrowOrder.SIGNED;
            case DataType.Opaque _, DataType.ListOf _, DataType.MapOf _, DataType.Struct _ -> null;
        });
    }

    int compare(Scalar left, Scalar right);

    /// Compares two non-null rows.
    int compare(FlatArray left, int leftRow, FlatArray right, int rightRow);

    /// Whether values that compare as equal always have the same bits.
    default boolean isEqualByBits()
    {
        return switch (this) {
            case NarrowOrder narrow -> narrow == NarrowOrder.SIGNED;
            case WideOrder wide -> wide == WideOrder.SIGNED || wide == WideOrder.NETWORK_BYTES;
            case BinaryOrder _ -> true;
        };
    }

    default boolean hasNaN()
    {
        return false;
    }

    default boolean isNaN(Scalar value)
    {
        return false;
    }
}
