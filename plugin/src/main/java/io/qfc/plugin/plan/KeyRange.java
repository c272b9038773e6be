package io.qfc.plugin.plan;

import io.qfc.format.array.Scalar;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import org.jspecify.annotations.Nullable;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/// The groups of an aggregation whose value of one integer key lies in a range.
///
/// @param key its position among the aggregation's keys
/// @param first absent in the lowest range, which also has the nulls
/// @param end the first value after the range; absent in the highest
public record KeyRange(int key, OptionalLong first, OptionalLong end)
{
    /// Ranges of equal width between two bounds. Every value is in exactly one of them, even if it lies outside the bounds.
    public static List<KeyRange> divide(int key, long min, long max, int count)
    {
        BigInteger values = BigInteger.valueOf(max).subtract(BigInteger.valueOf(min)).add(BigInteger.ONE);
        long[] starts = IntStream.range(0, count)
                .mapToLong(range -> values.multiply(BigInteger.valueOf(range)).divide(BigInteger.valueOf(count)).add(BigInteger.valueOf(min)).longValueExact())
                .distinct()
                .toArray();

        List<KeyRange> ranges = new ArrayList<>();
        for (int range = 0; range < starts.length; range++) {
            OptionalLong first = range == 0 ? OptionalLong.empty() : OptionalLong.of(starts[range]);
            OptionalLong end = range == starts.length - 1 ? OptionalLong.empty() : OptionalLong.of(starts[range + 1]);
            ranges.add(new KeyRange(key, first, end));
        }
        return ranges;
    }

    /// The filter that keeps the rows of these groups.
    public RowPredicate rows(List<Expression> keys)
    {
        Expression values = keys.get(key);
        ValueRange range = new ValueRange(toScalar(first), first.isPresent(), toScalar(end), false);
        return new RowPredicate.Test(values, new ValueSet(values.type(), List.of(range), first.isEmpty(), false));
    }

    private static @Nullable Scalar toScalar(OptionalLong bound)
    {
        return bound.isPresent() ? Scalar.of(bound.orElseThrow()) : null;
    }
}
