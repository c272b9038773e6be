package io.qfc.plugin.expression.function;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;

import java.util.List;

import static java.util.Objects.requireNonNull;

/// A function of one value that is null exactly when the value is, and never NaN.
interface UnaryFunction
        extends ScanFunction
{
    /// Computes a result for every slot, including those of nulls. The validity of the result is ignored.
    FlatArray compute(FlatArray values);

    default Scalar computeOne(DataType argumentType, Scalar value)
    {
        return requireNonNull(compute(ColumnArrays.of(argumentType.physicalType(), List.of(value))).scalar(0));
    }

    /// The bounds of the results for arguments within `argument`.
    default Bounds bounds(Bounds argument)
    {
        return Bounds.UNKNOWN;
    }

    @Override
    default ColumnArray apply(List<ColumnArray> arguments)
    {
        return ColumnArrays.mapValues(arguments.getFirst(), values -> compute(values).withValidity(values.validity()));
    }

    @Override
    default ColumnStatistics statistics(List<ColumnStatistics> arguments)
    {
        ColumnStatistics argument = arguments.getFirst();
        if (argument.isAllNull()) {
            return ColumnStatistics.allNull(argument.rowCount());
        }
        Bounds results = bounds(Bounds.of(argument));
        return new ColumnStatistics(argument.rowCount(), argument.nullCount(), Statistic.exact(0L), results.min(), results.max(), Statistic.unknown(), Statistic.unknown());
    }
}
