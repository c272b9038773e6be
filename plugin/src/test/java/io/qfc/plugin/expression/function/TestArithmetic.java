package io.qfc.plugin.expression.function;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import org.junit.jupiter.api.Test;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;

import static io.qfc.format.schema.DataType.Primitive.INT8;
import static org.assertj.core.api.Assertions.assertThat;

final class TestArithmetic
{
    /// Bounds are the planner's proof that nothing fails, so they are checked against every pair of operands.
    @Test
    void testBoundsProveThatNoRowFails()
    {
        Random random = new Random(1);
        int proven = 0;
        for (int round = 0; round < 3000; round++) {
            ArithmeticOperator operator = ArithmeticOperator.values()[round % ArithmeticOperator.values().length];
            long[] lefts = range(random);
            long[] rights = range(random);
            List<ColumnArray> operands = List.of(
                    IntegerArray.of(PhysicalType.BYTE, LongStream.of(lefts).flatMap(left -> LongStream.of(rights).map(_ -> left)).toArray(), null),
                    IntegerArray.of(PhysicalType.BYTE, LongStream.of(lefts).flatMap(_ -> LongStream.of(rights)).toArray(), null));
            ExactArithmetic function = new ExactArithmetic(operator, 1, 1, INT8);
            IntegerArray results = (IntegerArray) function.apply(operands);
            ColumnStatistics statistics = function.statistics(operands.stream().map(operand -> ColumnStatistics.of(INT8, operand)).toList());
            if (statistics.min().boundValue().orElse(null) instanceof Scalar.Narrow(long min) && statistics.max().boundValue().orElse(null) instanceof Scalar.Narrow(long max)) {
                proven++;
                long[] expected = LongStream.of(lefts).flatMap(left -> LongStream.of(rights).map(right -> exact(operator, left, right))).toArray();
                assertThat(results.toLongs()).as("round %s", round).isEqualTo(expected);
                assertThat(LongStream.of(expected).allMatch(result -> result >= min && result <= max)).as("round %s", round).isTrue();
            }
        }
        assertThat(proven).isBetween(1000, 2900);
    }

    private static long[] range(Random random)
    {
        int first = List.of(-128, -12, -3, -1, 0, 1, 9, 60, 122).get(random.nextInt(9));
        return LongStream.rangeClosed(first, first + random.nextInt(6)).toArray();
    }

    private static long exact(ArithmeticOperator operator, long left, long right)
    {
        return switch (operator) {
            case ADD -> left + right;
            case SUBTRACT -> left - right;
            case MULTIPLY -> left * right;
            case DIVIDE -> left / right;
            case ROUNDING_DIVIDE -> BigDecimal.valueOf(left).divide(BigDecimal.valueOf(right), RoundingMode.HALF_UP).longValueExact();
            case MODULO -> left % right;
        };
    }
}
