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

    public boolean equal(FlatArray left, int leftRow, FlatArray right, int rightRow)
    {
        if (left.isNull(leftRow) || right.isNull(rightRow)) {
            return left.isNull(leftRow) && right.isNull(rightRow);
        }
        return order.compare(left, leftRow, right, rightRow) == 0;
    }
}
