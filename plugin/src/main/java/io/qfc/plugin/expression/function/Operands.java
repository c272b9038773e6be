package io.qfc.plugin.expression.function;

import com.google.common.collect.Streams;
import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.WideArray;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;

import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;

/// What the functions share whose result is null exactly where an operand is.
final class Operands
{
    private Operands() {}

    /// Applies `kernel` to the slots of both operands, of which it gets the low 64 bits.
    static ColumnArray apply(List<ColumnArray> operands, PhysicalType resultType, BinaryOperator<long[]> kernel)
    {
        if (operands.getFirst() instanceof ConstantArray left && operands.getLast() instanceof ConstantArray right) {
            return new ConstantArray(apply(List.of(left.value(), right.value()), resultType, kernel).flatten(), left.length());
        }
        FlatArray left = flatten(operands.getFirst());
        FlatArray right = flatten(operands.getLast());
        return IntegerArray.of(resultType, kernel.apply(slots(left), slots(right)), Bitmaps.intersect(left.validity(), right.validity()));
    }

    private static FlatArray flatten(ColumnArray operand)
    {
        if (operand instanceof ConstantArray constant && !constant.mayHaveNulls()) {
            long[] values = new long[constant.length()];
            Arrays.fill(values, slots(constant.value())[0]);
            return new LongArray(values, null);
        }
        return operand.flatten();
    }

    private static long[] slots(FlatArray operand)
    {
        if (operand instanceof WideArray wide) {
            long[] lows = new long[wide.length()];
            Arrays.setAll(lows, wide::low);
            return lows;
        }
        return ((IntegerArray) operand).toLongs();
    }

    /// The statistics of the results of two operands, but for their bounds.
    static ColumnStatistics resultStatistics(ColumnStatistics left, ColumnStatistics right, Statistic<Long> nanCount)
    {
        return resultStatistics(List.of(left, right), nanCount, Bounds.UNKNOWN);
    }

    /// The statistics of the results, with the nulls of the operands.
    static ColumnStatistics resultStatistics(List<ColumnStatistics> operands, Statistic<Long> nanCount, Bounds bounds)
    {
        long rowCount = operands.getFirst().rowCount();
        if (operands.stream().anyMatch(ColumnStatistics::isAllNull)) {
            return ColumnStatistics.allNull(rowCount);
        }
        Statistic<Long> nulls = Statistic.exact(0L);
        for (ColumnStatistics operand : operands) {
            nulls = nulls.combine(operand.nullCount(), (first, second) -> Math.min(first + second, rowCount));
        }
        // The nulls of several operands may be in the same rows.
        boolean mayOverlap = operands.stream().filter(ColumnStatistics::mayHaveNulls).count() > 1;
        return new ColumnStatistics(rowCount, mayOverlap ? nulls.asBound() : nulls, nanCount, bounds.min(), bounds.max(), Statistic.unknown(), Statistic.unknown());
    }

    /// The statistics of operands that each lie between two values.
    static List<ColumnStatistics> between(List<Scalar> least, List<Scalar> greatest)
    {
        return Streams.zip(least.stream(), greatest.stream(), (min, max) -> ColumnStatistics.unknown(1).withBounds(Statistic.bound(min), Statistic.bound(max))).toList();
    }

    /// For a function that gives bounds only where it has proven that no row fails.
    static boolean hasBoundsOrNoValues(ColumnStatistics results)
    {
        return results.isAllNull() || results.min().boundValue().isPresent();
    }
}
