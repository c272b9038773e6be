package io.qfc.format.expression;

import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import org.jspecify.annotations.Nullable;

/// The values between two ends, each of which may be open or absent. A range never holds NaN.
public record ValueRange(@Nullable Scalar low, boolean lowInclusive, @Nullable Scalar high, boolean highInclusive)
{
    public static final ValueRange ALL = new ValueRange(null, false, null, false);

    public static ValueRange equalTo(Scalar value)
    {
        return between(value, value);
    }

    public static ValueRange between(Scalar low, Scalar high)
    {
        return new ValueRange(low, true, high, true);
    }

    public static ValueRange above(Scalar low, boolean inclusive)
    {
        return new ValueRange(low, inclusive, null, false);
    }

    public static ValueRange below(Scalar high, boolean inclusive)
    {
        return new ValueRange(null, false, high, inclusive);
    }

    /// Whether the whole range lies before `value`.
    boolean endsBefore(ValueOrder order, Scalar value)
    {
        return high != null && order.compare(high, value) < (highInclusive ? 0 : 1);
    }

    /// Whether the whole range lies after `value`.
    boolean startsAfter(ValueOrder order, Scalar value)
    {
        return low != null && order.compare(value, low) < (lowInclusive ? 0 : 1);
    }

    boolean isSingleValue(ValueOrder order)
    {
        return low != null && high != null && lowInclusive && highInclusive && order.compare(low, high) == 0;
    }
}
