package io.qfc.format.statistics;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import org.jspecify.annotations.Nullable;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;

/// What is known about one column over a set of rows.
///
/// @param rowCount all rows, nulls included; always exact
/// @param min the least value that is neither null nor NaN; unknown if there is none
/// @param max the greatest such value
/// @param sum for integers and decimals, the sum of the unscaled non-null values
/// @param valueBytes for byte strings and nested values, the decoded size of the non-null values
public record ColumnStatistics(
        long rowCount,
        Statistic<Long> nullCount,
        Statistic<Long> nanCount,
        Statistic<Scalar> min,
        Statistic<Scalar> max,
        Statistic<BigInteger> sum,
        Statistic<Long> valueBytes)
{
    private static final Statistic<Long> ZERO = Statistic.exact(0L);

    public static final ColumnStatistics EMPTY = allNull(0);

    public ColumnStatistics
    {
        checkArgument(rowCount >= 0, "rowCount is negative");
        nullCount = exactIfZero(nullCount);
        nanCount = exactIfZero(nanCount);
    }

    private static Statistic<Long> exactIfZero(Statistic<Long> count)
    {
        return count instanceof Statistic.Bound<Long>(Long value) && value == 0 ? ZERO : count;
    }

    public static ColumnStatistics unknown(long rowCount)
    {
        return new ColumnStatistics(rowCount, Statistic.unknown(), Statistic.unknown(), Statistic.unknown(), Statistic.unknown(), Statistic.unknown(), Statistic.unknown());
    }

    public static ColumnStatistics allNull(long rowCount)
    {
        return new ColumnStatistics(rowCount, Statistic.exact(rowCount), ZERO, Statistic.unknown(), Statistic.unknown(), Statistic.exact(BigInteger.ZERO), ZERO);
    }

    /// Measures an array. Bounds of long strings are shortened, and then not exact.
    public static ColumnStatistics of(DataType type, ColumnArray array)
    {
        return ArrayStatistics.measure(type, array);
    }

    /// The statistics of `rowCount` rows that all hold `value`.
    public static ColumnStatistics constant(DataType type, @Nullable Scalar value, long rowCount)
    {
        return of(type, ColumnArrays.constant(type, value, 1)).repeat(rowCount);
    }

    public boolean mayHaveNulls()
    {
        return !nullCount.equals(ZERO);
    }

    public boolean mayHaveNaN()
    {
        return !nanCount.equals(ZERO) && !isAllNull();
    }

    /// Whether every row is known to be null, as it is when there are no rows.
    public boolean isAllNull()
    {
        return rowCount == 0 || nullCount.equals(Statistic.exact(rowCount));
    }

    /// Whether some row may hold a value that is neither null nor NaN.
    public boolean mayHaveOrderedValues()
    {
        return nullCount.exactValue().orElse(0L) + nanCount.exactValue().orElse(0L) < rowCount;
    }

    /// The statistics of these rows together with others of the same column.
    public ColumnStatistics merge(DataType type, ColumnStatistics other)
    {
        if (rowCount == 0 || other.rowCount == 0) {
            return rowCount == 0 ? other : this;
        }
        Statistic<Scalar> mergedMin = mayHaveOrderedValues() ? min : other.min;
        Statistic<Scalar> mergedMax = mayHaveOrderedValues() ? max : other.max;
        Optional<ValueOrder> order = ValueOrder.of(type);
        if (order.isPresent() && mayHaveOrderedValues() && other.mayHaveOrderedValues()) {
            Comparator<Scalar> ascending = ascending(order.orElseThrow());
            mergedMin = least(min, other.min, ascending);
            mergedMax = least(max, other.max, ascending.reversed());
        }
        return new ColumnStatistics(
                rowCount + other.rowCount,
                nullCount.combine(other.nullCount, Long::sum),
                nanCount.combine(other.nanCount, Long::sum),
                mergedMin,
                mergedMax,
                sum.combine(other.sum, BigInteger::add),
                valueBytes.combine(other.valueBytes, Long::sum));
    }

    /// Puts negative zero before zero, so that bounds do not depend on the order of rows.
    private static Comparator<Scalar> ascending(ValueOrder order)
    {
        Comparator<Scalar> byValue = order::compare;
        return order.hasNaN() ? byValue.thenComparingLong(value -> ((Scalar.Narrow) value).value()) : byValue;
    }

    private static Statistic<Scalar> least(Statistic<Scalar> left, Statistic<Scalar> right, Comparator<Scalar> order)
    {
        if (left.boundValue().isEmpty() || right.boundValue().isEmpty()) {
            return Statistic.unknown();
        }
        int comparison = order.compare(left.boundValue().orElseThrow(), right.boundValue().orElseThrow());
        return comparison < 0 || (comparison == 0 && left instanceof Statistic.Exact) ? left : right;
    }

    /// What still holds for any `rows` of these rows.
    public ColumnStatistics subset(long rows)
    {
        checkArgument(rows <= rowCount, "%s rows are no subset of %s", rows, rowCount);
        if (rows == rowCount) {
            return this;
        }
        if (rows == 0 || isAllNull()) {
            return allNull(rows);
        }
        return new ColumnStatistics(
                rows,
                nullCount.asBound().map(count -> Math.min(count, rows)),
                nanCount.asBound().map(count -> Math.min(count, rows)),
                min.asBound(),
                max.asBound(),
                Statistic.unknown(),
                valueBytes.asBound());
    }

    /// The statistics of these rows taken `times` times over.
    ColumnStatistics repeat(long times)
    {
        if (times == 0) {
            return EMPTY;
        }
        return new ColumnStatistics(
                rowCount * times,
                nullCount.map(count -> count * times),
                nanCount.map(count -> count * times),
                min,
                max,
                sum.map(total -> total.multiply(BigInteger.valueOf(times))),
                valueBytes.map(bytes -> bytes * times));
    }

    public ColumnStatistics withBounds(Statistic<Scalar> newMin, Statistic<Scalar> newMax)
    {
        return new ColumnStatistics(rowCount, nullCount, nanCount, newMin, newMax, sum, valueBytes);
    }
}
