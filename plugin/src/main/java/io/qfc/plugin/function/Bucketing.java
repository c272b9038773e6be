package io.qfc.plugin.function;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.expression.ScalarFunction;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.List;

/// A function whose results lie about `width` apart, which limits how many there are between two bounds.
///
/// @param width in the ticks of the result's type
public record Bucketing(ScalarFunction function, long width)
        implements ScalarFunction
{
    @Override
    public DataType resultType()
    {
        return function.resultType();
    }

    @Override
    public ColumnArray apply(List<ColumnArray> arguments)
    {
        return function.apply(arguments);
    }

    @Override
    public ColumnStatistics statistics(List<ColumnStatistics> arguments)
    {
        return function.statistics(arguments);
    }
}
