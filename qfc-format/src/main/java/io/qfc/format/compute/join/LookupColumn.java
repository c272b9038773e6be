package io.qfc.format.compute.join;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.expression.ScalarFunction;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;

import java.util.List;

/// One column of a [Lookup], as a function from the number of a row to its value. Its results share one dictionary if the
/// column has few values, so that they are grouped by their codes.
///
/// @param values with a null after the last row, for keys that have no match
/// @param distribution of the rows, without that null
/// @param maxDistinct exact if the column has few values, and otherwise the number of rows
/// @param maxValueBytes the size of the longest value
public record LookupColumn(DataType resultType, ColumnArray values, ColumnStatistics distribution, int maxDistinct, long maxValueBytes)
        implements ScalarFunction
{
    /// Many rows may match one long value, so results that would take more than this refer to the values and do not copy them.
    private static final long MAX_COPIED_BYTES = 8 << 20;

    @Override
    public ColumnArray apply(List<ColumnArray> arguments)
    {
        int[] rows = ((IntArray) arguments.getFirst().flatten()).values();
        if (values instanceof FlatArray flat && maxValueBytes * rows.length > MAX_COPIED_BYTES) {
            return new DictionaryArray(rows, flat);
        }
        return values.take(rows);
    }

    /// Any row may lack a match, so nothing is known of nulls.
    @Override
    public ColumnStatistics statistics(List<ColumnStatistics> arguments)
    {
        long rowCount = arguments.getFirst().rowCount();
        if (distribution.isAllNull()) {
            return ColumnStatistics.allNull(rowCount);
        }
        Statistic<Long> nanCount = distribution.mayHaveNaN() ? Statistic.unknown() : Statistic.exact(0L);
        return new ColumnStatistics(rowCount, Statistic.unknown(), nanCount, distribution.min().asBound(), distribution.max().asBound(), Statistic.unknown(), Statistic.unknown());
    }
}
