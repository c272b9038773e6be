package io.qfc.format.array;

import io.qfc.format.schema.DataType;

import java.util.Optional;

/// The equality of GROUP BY and DISTINCT: nulls are together, and so are NaNs and the two zeros.
/// Values that are equal here have one [ValueHash]. Predicates use SQL comparison instead.
public final class GroupingEquality
{
    private final ValueOrder order;

    private GroupingEquality(ValueOrder order)
    {
        this.order = order;
    }

    /// Empty for nested and opaque types.
    public static Optional<GroupingEquality> of(DataType type)
    {
        return ValueOrder.of(type).map(GroupingEquality::new);
    }

    /// A type with the same arrays as a scalar type, whose values are equal only if their bits are.
    public static DataType bitwiseType(DataType type)
    {
        return switch (type.physicalType()) {
            case BYTE -> DataType.Primitive.INT8;
            case SHORT -> DataType.Primitive.INT16;
            case INT -> DataType.Primitive.INT32;
            case LONG -> DataType.Primitive.INT64;
            case WIDE -> DataType.Primitive.UUID;
            case BINARY -> DataType.Primitive.BINARY;
            case LIST, STRUCT -> throw new IllegalArgumentException("cannot group by " + type);
        };
    }

    public boolean equal(FlatArray left, int leftRow, FlatArray right, int rightRow)
    {
        if (left.isNull(leftRow) || right.isNull(rightRow)) {
            return left.isNull(leftRow) && right.isNull(rightRow);
        }
        return order.compare(left, leftRow, right, rightRow) == 0;
    }
}
