package io.qfc.format.statistics;

import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/// One fact about some rows, and how far it can be trusted. Unknown is always safe.
public sealed interface Statistic<T>
{
    static <T> Statistic<T> exact(T value)
    {
        return new Exact<>(value);
    }

    static <T> Statistic<T> bound(T value)
    {
        return new Bound<>(value);
    }

    static <T> Statistic<T> unknown()
    {
        return new Unknown<>();
    }

    default Optional<T> exactValue()
    {
        return this instanceof Exact<T>(T value) ? Optional.of(value) : Optional.empty();
    }

    /// The value, whether exact or a bound.
    default Optional<T> boundValue()
    {
        return this instanceof Bound<T>(T value) ? Optional.of(value) : exactValue();
    }

    /// This statistic, no longer claiming to be exact.
    default Statistic<T> asBound()
    {
        return boundValue().map(Statistic::bound).orElseGet(Statistic::unknown);
    }

    /// Maps the value, which stays as exact as it is; `function` must keep the order of values.
    default <R> Statistic<R> map(Function<T, R> function)
    {
        return switch (this) {
            case Exact<T>(T value) -> exact(function.apply(value));
            case Bound<T>(T value) -> bound(function.apply(value));
            case Unknown<T> _ -> unknown();
        };
    }

    /// Combines two values into one that is exact only if both are.
    default Statistic<T> combine(Statistic<T> other, BinaryOperator<T> function)
    {
        Statistic<T> combined = other.boundValue().map(right -> map(left -> function.apply(left, right))).orElseGet(Statistic::unknown);
        return other instanceof Exact ? combined : combined.asBound();
    }

    record Exact<T>(T value)
            implements Statistic<T> {}

    /// At or below the true value for a minimum; at or above it for everything else.
    record Bound<T>(T value)
            implements Statistic<T> {}

    record Unknown<T>()
            implements Statistic<T> {}
}
