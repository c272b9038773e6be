package io.qfc.format.expression;

import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import org.jspecify.annotations.Nullable;

import java.util.List;

/// Tests wide values and byte strings against ascending ranges without making a scalar of each row.
final class RangeSearch
{
    private final ValueOrder order;
    private final List<ValueRange> ranges;
    /// The ends of the ranges; an absent end is null.
    private final FlatArray lows;
    private final FlatArray highs;

    RangeSearch(DataType type, ValueOrder order, List<ValueRange> ranges)
    {
        this.order = order;
        this.ranges = ranges;
        this.lows = ColumnArrays.of(type.physicalType(), ranges.stream().<@Nullable Scalar>map(ValueRange::low).toList());
        this.highs = ColumnArrays.of(type.physicalType(), ranges.stream().<@Nullable Scalar>map(ValueRange::high).toList());
    }

    /// Removes the rows that are in no range. No selected row may be null.
    void refine(FlatArray values, RowMask mask)
    {
        mask.retainIf(row -> contains(values, row));
    }

    private boolean contains(FlatArray values, int row)
    {
        int from = 0;
        int to = ranges.size();
        while (from < to) {
            int middle = (from + to) >>> 1;
            ValueRange range = ranges.get(middle);
            if (range.low() != null && order.compare(values, row, lows, middle) < (range.lowInclusive() ? 0 : 1)) {
                to = middle;
            }
            else if (range.high() != null && order.compare(highs, middle, values, row) < (range.highInclusive() ? 0 : 1)) {
                from = middle + 1;
            }
            else {
                return true;
            }
        }
        return false;
    }
}
