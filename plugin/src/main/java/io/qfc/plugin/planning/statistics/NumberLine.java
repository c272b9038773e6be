package io.qfc.plugin.planning.statistics;

import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.array.WideOrder;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.trino.spi.statistics.DoubleRange;

import java.util.Optional;
import java.util.OptionalDouble;

/// Places values on the line of doubles on which Trino's planner reasons about ranges.
final class NumberLine
{
    private NumberLine() {}

    /// Empty for a type without distances, such as text.
    static OptionalDouble position(DataType type, Scalar value)
    {
        if (type instanceof DataType.Decimal decimal) {
            double unscaled = value instanceof Scalar.Wide wide ? wide.toBigInteger().doubleValue() : ((Scalar.Narrow) value).value();
            return OptionalDouble.of(unscaled / Math.pow(10, decimal.scale()));
        }
        return switch (ValueOrder.of(type).orElse(null)) {
            case NarrowOrder order when value instanceof Scalar.Narrow(long bits) -> OptionalDouble.of(switch (order) {
                case FLOAT32 -> Float.intBitsToFloat((int) bits);
                case FLOAT64 -> Double.longBitsToDouble(bits);
                case SIGNED, ZONED_TIMESTAMP, ZONED_TIME -> (double) order.key(bits);
            });
            case WideOrder order when order != WideOrder.NETWORK_BYTES && value instanceof Scalar.Wide(long high, long low) -> OptionalDouble.of((double) order.highKey(high, low));
            case null, default -> OptionalDouble.empty();
        };
    }

    /// From the least value to the greatest, if both are known.
    static Optional<DoubleRange> range(DataType type, ColumnStatistics statistics)
    {
        OptionalDouble min = statistics.min().boundValue().map(value -> position(type, value)).orElseGet(OptionalDouble::empty);
        OptionalDouble max = statistics.max().boundValue().map(value -> position(type, value)).orElseGet(OptionalDouble::empty);
        return min.isPresent() && max.isPresent() && min.orElseThrow() <= max.orElseThrow() ? Optional.of(new DoubleRange(min.orElseThrow(), max.orElseThrow())) : Optional.empty();
    }

    /// The part of `whole` between the ends of `range`, if there is any.
    static Optional<DoubleRange> intersect(DataType type, DoubleRange whole, ValueRange range)
    {
        double low = range.low() == null ? whole.getMin() : Math.max(whole.getMin(), position(type, range.low()).orElseThrow());
        double high = range.high() == null ? whole.getMax() : Math.min(whole.getMax(), position(type, range.high()).orElseThrow());
        return low <= high ? Optional.of(new DoubleRange(low, high)) : Optional.empty();
    }

    /// The share of `whole` that `part` covers, or NaN if lengths cannot say.
    static double share(DoubleRange part, DoubleRange whole)
    {
        double length = whole.getMax() - whole.getMin();
        return length > 0 && Double.isFinite(length) ? (part.getMax() - part.getMin()) / length : Double.NaN;
    }
}
