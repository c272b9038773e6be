package io.qfc.format.expression;

import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.array.WideArray;
import io.qfc.format.array.WideOrder;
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
        if (order instanceof WideOrder wideOrder && ranges.size() == 1) {
            refineByHighKeys(wideOrder, (WideArray) values, mask);
        }
        else {
            mask.retainIf(row -> contains(values, row));
        }
    }

    /// The high key alone decides a value unless it is that of one of the range's ends.
    private void refineByHighKeys(WideOrder wideOrder, WideArray values, RowMask mask)
    {
        long low = ranges.getFirst().low() instanceof Scalar.Wide end ? wideOrder.highKey(end.high(), end.low()) : Long.MIN_VALUE;
        long high = ranges.getFirst().high() instanceof Scalar.Wide end ? wideOrder.highKey(end.high(), end.low()) : Long.MAX_VALUE;
        long[] words = mask.words();
        for (int index = 0; index < words.length; index++) {
            long passing = 0;
            for (int row = index * Long.SIZE; row < Math.min(values.length(), (index + 1) * Long.SIZE); row++) {
                long key = wideOrder.highKey(values.high(row), values.low(row));
                boolean passes = key == low || key == high ? contains(values, row) : key > low & key < high;
                passing |= (passes ? 1L : 0) << row;
            }
            words[index] &= passing;
        }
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
