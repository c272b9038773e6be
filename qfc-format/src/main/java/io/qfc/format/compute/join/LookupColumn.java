package io.qfc.format.compute.join;

import io.qfc.format.array.ColumnArray;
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
public record LookupColumn(DataType resultType, ColumnArray values, ColumnStatistics distribution, int maxDistinct)
        implements ScalarFunction
{
    @Override
    public ColumnArray apply(List<ColumnArray> arguments)
    {
        return values.take(((IntArray) arguments.getFirst().flatten()).values());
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
