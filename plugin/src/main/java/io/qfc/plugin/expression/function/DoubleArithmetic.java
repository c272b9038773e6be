package io.qfc.plugin.expression.function;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.qfc.plugin.plan.ScanExpression;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import static io.trino.spi.type.DoubleType.DOUBLE;
import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

/// Arithmetic on doubles.
record DoubleArithmetic(ArithmeticOperator operator)
        implements ScanFunction
{
    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        if (!call.type().equals(DOUBLE) || !call.arguments().stream().allMatch(argument -> argument.type().equals(DOUBLE))) {
            return Optional.empty();
        }
        return ArithmeticOperator.named(call.function()).map(operator -> new BoundFunction(new DoubleArithmetic(operator), call.arguments()));
    }

    @Override
    public DataType resultType()
    {
        return DataType.Primitive.FLOAT64;
    }

    /// Overflow and division by zero give an infinity or NaN.
    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return true;
    }

    @Override
    public ColumnArray apply(List<ColumnArray> arguments)
    {
        return Operands.apply(arguments, PhysicalType.LONG, this::compute);
    }

    /// The commonest operators have loops of their own, which the JIT can vectorise.
    private long[] compute(long[] left, long[] right)
    {
        long[] bits = new long[left.length];
        switch (operator) {
            case MULTIPLY -> {
                for (int row = 0; row < bits.length; row++) {
                    bits[row] = doubleToRawLongBits(longBitsToDouble(left[row]) * longBitsToDouble(right[row]));
                }
            }
            case DIVIDE -> {
                for (int row = 0; row < bits.length; row++) {
                    bits[row] = doubleToRawLongBits(longBitsToDouble(left[row]) / longBitsToDouble(right[row]));
                }
            }
            default -> {
                for (int row = 0; row < bits.length; row++) {
                    bits[row] = doubleToRawLongBits(operator.apply(longBitsToDouble(left[row]), longBitsToDouble(right[row])));
                }
            }
        }
        return bits;
    }

    @Override
    public boolean keepsOrder(List<Scalar> least, List<Scalar> greatest)
    {
        boolean finite = Stream.concat(least.stream(), greatest.stream()).mapToDouble(Doubles::value).allMatch(Double::isFinite);
        boolean rightVaries = !least.getLast().equals(greatest.getLast());
        return finite && operator.keepsOrder(rightVaries, Doubles.value(rightVaries ? least.getFirst() : least.getLast()) > 0);
    }

    /// Finite operands give no NaN, and since rounding keeps order, the extremes lie at the corners of their ranges.
    @Override
    public ColumnStatistics statistics(List<ColumnStatistics> arguments)
    {
        List<Double> left = finiteBounds(arguments.getFirst());
        List<Double> right = finiteBounds(arguments.getLast());
        if (left.size() < 2 || right.size() < 2 || operator == ArithmeticOperator.MODULO || (operator == ArithmeticOperator.DIVIDE && right.getFirst() <= 0 && right.getLast() >= 0)) {
            return Operands.resultStatistics(arguments.getFirst(), arguments.getLast(), Statistic.unknown());
        }
        List<Statistic<Scalar>> corners = left.stream()
                .flatMap(first -> right.stream().map(second -> operator.apply(first, second)))
                .sorted()
                .map(corner -> Statistic.bound(Doubles.scalar(corner)))
                .toList();
        return Operands.resultStatistics(arguments.getFirst(), arguments.getLast(), Statistic.exact(0L)).withBounds(corners.getFirst(), corners.getLast());
    }

    private static List<Double> finiteBounds(ColumnStatistics operand)
    {
        return Stream.of(operand.min(), operand.max())
                .filter(_ -> !operand.mayHaveNaN() && !operand.isAllNull())
                .flatMap(bound -> bound.boundValue().stream())
                .map(Doubles::value)
                .filter(Double::isFinite)
                .toList();
    }
}
