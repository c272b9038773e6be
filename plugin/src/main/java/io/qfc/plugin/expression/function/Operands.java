package io.qfc.plugin.expression.function;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.WideArray;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;

import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;

/// What the functions of two numbers share. Their result is null where either operand is.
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

    /// The statistics of the results, but for their bounds.
    static ColumnStatistics counts(ColumnStatistics left, ColumnStatistics right, Statistic<Long> nanCount)
    {
        if (left.isAllNull() || right.isAllNull()) {
            return ColumnStatistics.allNull(left.rowCount());
        }
        Statistic<Long> nulls = left.nullCount().combine(right.nullCount(), (first, second) -> Math.min(first + second, left.rowCount()));
        return new ColumnStatistics(
                left.rowCount(),
                left.mayHaveNulls() && right.mayHaveNulls() ? nulls.asBound() : nulls,
                nanCount,
                Statistic.unknown(),
                Statistic.unknown(),
                Statistic.unknown(),
                Statistic.unknown());
    }
}
