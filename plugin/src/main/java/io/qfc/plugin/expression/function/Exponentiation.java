package io.qfc.plugin.expression.function;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.qfc.plugin.plan.ScanExpression;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

import static io.trino.spi.type.DoubleType.DOUBLE;

/// `power(x, y)`, and its inverse `log(base, x)`.
enum Exponentiation
        implements ScanFunction
{
    POWER,
    LOG;

    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        if (!call.type().equals(DOUBLE) || !(call.matches("power", 2) || call.matches("log", 2))) {
            return Optional.empty();
        }
        return Optional.of(new BoundFunction(call.function().equals("log") ? LOG : POWER, call.arguments()));
    }

    @Override
    public DataType resultType()
    {
        return DataType.Primitive.FLOAT64;
    }

    /// What is not defined is NaN.
    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return true;
    }

    @Override
    public ColumnArray apply(List<ColumnArray> arguments)
    {
        return Operands.apply(arguments, PhysicalType.LONG, (left, right) -> {
            long[] bits = new long[left.length];
            Arrays.setAll(bits, row -> Double.doubleToRawLongBits(compute(Double.longBitsToDouble(left[row]), Double.longBitsToDouble(right[row]))));
            return bits;
        });
    }

    private double compute(double base, double other)
    {
        return this == POWER ? Math.pow(base, other) : Math.log(other) / Math.log(base);
    }

    @Override
    public ColumnStatistics statistics(List<ColumnStatistics> arguments)
    {
        return Operands.resultStatistics(arguments, Statistic.unknown(), Bounds.UNKNOWN);
    }
}
