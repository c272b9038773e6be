package io.qfc.format.compute.join;

import com.google.common.collect.ContiguousSet;
import com.google.common.collect.Lists;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.compute.sort.RowOrder;
import io.qfc.format.compute.sort.SortKey;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

import static java.util.Objects.requireNonNull;

/// The distinct values of a column, ascending.
record SortedValues(DataType type, FlatArray values)
{
    /// @param column without nulls and NaNs
    static SortedValues of(DataType type, FlatArray column)
    {
        ValueOrder order = ValueOrder.of(type).orElseThrow();
        int[] sorted = RowOrder.of(List.of(SortKey.of(0, type, true, false))).sort(RecordBatch.of(column));
        int[] firsts = IntStream.range(0, sorted.length)
                .filter(position -> position == 0 || order.compare(column, sorted[position - 1], column, sorted[position]) != 0)
                .map(position -> sorted[position])
                .toArray();
        return new SortedValues(type, column.take(firsts));
    }

    ValueSet toValueSet()
    {
        return new ValueSet(type, IntStream.range(0, values.length()).mapToObj(this::get).map(ValueRange::equalTo).toList(), false, false);
    }

    /// How many of the values lie within the bounds of `others`.
    int countWithin(ColumnStatistics others)
    {
        int first = others.min().boundValue().map(min -> countBefore(min, false)).orElse(0);
        int end = others.max().boundValue().map(max -> countBefore(max, true)).orElse(values.length());
        return Math.max(0, end - first);
    }

    private int countBefore(Scalar bound, boolean inclusive)
    {
        List<Scalar> list = Lists.transform(ContiguousSet.closedOpen(0, values.length()).asList(), this::get);
        int position = Collections.binarySearch(list, bound, ValueOrder.of(type).orElseThrow()::compare);
        if (position < 0) {
            return -position - 1;
        }
        return inclusive ? position + 1 : position;
    }

    private Scalar get(int position)
    {
        return requireNonNull(values.scalar(position));
    }
}
