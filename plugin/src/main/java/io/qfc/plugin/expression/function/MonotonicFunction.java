package io.qfc.plugin.expression.function;

import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;

import java.util.List;

/// A function of numbers or times that keeps their order, and so maps the least and the greatest argument to the least
/// and the greatest result. That does not suit text, whose bounds may be shortened.
interface MonotonicFunction
        extends UnaryFunction
{
    DataType argumentType();

    @Override
    default Bounds bounds(Bounds argument)
    {
        return new Bounds(argument.min().map(this::computeOne), argument.max().map(this::computeOne));
    }

    @Override
    default boolean keepsOrder(List<Scalar> least, List<Scalar> greatest)
    {
        return true;
    }

    private Scalar computeOne(Scalar value)
    {
        return computeOne(argumentType(), value);
    }
}
