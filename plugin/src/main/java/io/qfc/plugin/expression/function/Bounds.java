package io.qfc.plugin.expression.function;

import io.qfc.format.array.Scalar;
import io.qfc.format.statistics.Statistic;

import java.util.function.Function;

/// What is known of the least and the greatest of some values.
record Bounds(Statistic<Scalar> min, Statistic<Scalar> max)
{
    static final Bounds UNKNOWN = new Bounds(Statistic.unknown(), Statistic.unknown());

    /// Bounds of a function's results that need not be results themselves.
    Bounds estimate(Function<Scalar, Scalar> least, Function<Scalar, Scalar> greatest)
    {
        return new Bounds(min.asBound().map(least), max.asBound().map(greatest));
    }
}
