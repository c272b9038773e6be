package io.qfc.format.compute.sort;

import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import org.jspecify.annotations.Nullable;

import java.util.List;

import static java.util.Objects.requireNonNull;

/// One key of an order.
///
/// Null is first or last as `nullsFirst` says, whatever the direction. NaN, and a null inside a list
/// or struct, count as the least value if `nullsFirst` and otherwise as the greatest, and so do follow the direction.
public record SortKey(FieldPath path, DataType type, boolean ascending, boolean nullsFirst)
{
    public SortKey
    {
        requireNonNull(path, "path is null");
        requireNonNull(type, "type is null");
    }

    public static SortKey of(int column, DataType type, boolean ascending, boolean nullsFirst)
    {
        return new SortKey(FieldPath.of(column), type, ascending, nullsFirst);
    }

    /// Whether NaN comes before the numbers.
    public boolean nanFirst()
    {
        return ascending == nullsFirst;
    }

    /// The values that come before `boundary`. The key's type has a [ValueOrder].
    ValueSet valuesBefore(@Nullable Scalar boundary, boolean inclusive)
    {
        if (boundary == null) {
            return new ValueSet(type, nullsFirst ? List.of() : List.of(ValueRange.ALL), inclusive, !nullsFirst);
        }
        if (ValueOrder.of(type).orElseThrow().isNaN(boundary)) {
            return new ValueSet(type, nanFirst() ? List.of() : List.of(ValueRange.ALL), nullsFirst, inclusive);
        }
        return new ValueSet(type, List.of(ascending ? ValueRange.below(boundary, inclusive) : ValueRange.above(boundary, inclusive)), nullsFirst, nanFirst());
    }
}
