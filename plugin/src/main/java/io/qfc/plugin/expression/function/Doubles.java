package io.qfc.plugin.expression.function;

import io.qfc.format.array.Scalar;
import io.qfc.format.statistics.ColumnStatistics;

/// Doubles as the format holds them.
final class Doubles
{
    private Doubles() {}

    static Scalar scalar(double value)
    {
        return Scalar.of(Double.doubleToRawLongBits(value));
    }

    static double value(Scalar scalar)
    {
        return Double.longBitsToDouble(((Scalar.Narrow) scalar).value());
    }

    /// Whether statistics prove that no value is NaN, or further from zero than `limit`.
    static boolean areWithin(ColumnStatistics values, double limit)
    {
        return values.isAllNull() || (!values.mayHaveNaN() && Bounds.of(values).allMatch((min, max) -> value(min) >= -limit && value(max) <= limit));
    }

    /// The nearest integer, and from a half the one further from zero. It saturates at the ends of `long`.
    static long roundAwayFromZero(double value)
    {
        return value < 0 ? -Math.round(-value) : Math.round(value);
    }
}
