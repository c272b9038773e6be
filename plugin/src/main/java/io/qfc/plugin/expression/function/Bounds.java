package io.qfc.plugin.expression.function;

import io.qfc.format.array.Scalar;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;

import java.util.function.BiPredicate;
import java.util.function.Function;

/// What is known of the least and the greatest of some values.
record Bounds(Statistic<Scalar> min, Statistic<Scalar> max)
{
    static final Bounds UNKNOWN = new Bounds(Statistic.unknown(), Statistic.unknown());

    static Bounds of(ColumnStatistics values)
    {
        return new Bounds(values.min(), values.max());
    }

    /// Whether both are known, and pass the test together.
    boolean allMatch(BiPredicate<Scalar, Scalar> test)
    {
        return min.boundValue().isPresent() && max.boundValue().isPresent() && test.test(min.boundValue().orElseThrow(), max.boundValue().orElseThrow());
    }

    /// Bounds of a function's results that need not be results themselves.
    Bounds estimate(Function<Scalar, Scalar> least, Function<Scalar, Scalar> greatest)
    {
        return new Bounds(min.asBound().map(least), max.asBound().map(greatest));
    }
}
