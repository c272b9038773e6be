package io.qfc.plugin.function;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.expression.ScalarFunction;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;

import java.util.List;
import java.util.function.UnaryOperator;

import static java.util.Objects.requireNonNull;

/// A function of one value that is null exactly when the value is, and never NaN.
///
/// @param kernel computes every slot; the validity of its result is ignored
/// @param bounds gives bounds of the results from the argument's least and greatest values
record UnaryFunction(DataType resultType, UnaryOperator<FlatArray> kernel, Bounds bounds)
        implements ScalarFunction
{
    /// A function that keeps the order of its arguments, and so maps their bounds to its own.
    static UnaryFunction ascending(DataType argumentType, DataType resultType, UnaryOperator<FlatArray> kernel)
    {
        UnaryOperator<Scalar> single = value -> applyToOne(argumentType, kernel, value);
        return new UnaryFunction(resultType, kernel, (min, max) -> List.of(min.map(single), max.map(single)));
    }

    private static Scalar applyToOne(DataType argumentType, UnaryOperator<FlatArray> kernel, Scalar value)
    {
        return requireNonNull(kernel.apply(ColumnArrays.of(argumentType.physicalType(), List.of(value))).scalar(0));
    }

    @Override
    public ColumnArray apply(List<ColumnArray> arguments)
    {
        return ColumnArrays.mapValues(arguments.getFirst(), values -> kernel.apply(values).withValidity(values.validity()));
    }

    @Override
    public ColumnStatistics statistics(List<ColumnStatistics> arguments)
    {
        ColumnStatistics argument = arguments.getFirst();
        if (argument.isAllNull()) {
            return ColumnStatistics.allNull(argument.rowCount());
        }
        List<Statistic<Scalar>> result = bounds.of(argument.min(), argument.max());
        return new ColumnStatistics(argument.rowCount(), argument.nullCount(), Statistic.exact(0L), result.getFirst(), result.getLast(), Statistic.unknown(), Statistic.unknown());
    }

    @FunctionalInterface
    interface Bounds
    {
        /// The least and the greatest result.
        List<Statistic<Scalar>> of(Statistic<Scalar> min, Statistic<Scalar> max);
    }
}
