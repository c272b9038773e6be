package io.qfc.plugin.function;

import com.google.common.math.LongMath;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.expression.ScalarFunction;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.qfc.plugin.handle.Term;
import io.qfc.plugin.type.TypeMapping;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import static io.trino.spi.type.DoubleType.DOUBLE;

/// Arithmetic on doubles, which never fails, and the casts of integers and short decimals to them.
record DoubleArithmetic(ArithmeticOperator operator)
        implements ScalarFunction
{
    private static final DataType FLOAT64 = DataType.Primitive.FLOAT64;
    /// Up to here a double holds every integer.
    private static final long MAX_EXACT_INTEGER = 1L << 53;

    static Optional<BoundFunction> bind(Term.Call call)
    {
        if (!call.type().equals(DOUBLE) || call.arguments().isEmpty()) {
            return Optional.empty();
        }
        Term first = call.arguments().getFirst();
        if (call.function().equals(Term.Call.CAST)) {
            DataType from = TypeMapping.toStorageType(first.type());
            return ExactArithmetic.isExact(from) && from.physicalType() != PhysicalType.WIDE ? Optional.of(BoundFunction.unary(cast(from), first)) : Optional.empty();
        }
        return ArithmeticOperator.named(call.function())
                .filter(_ -> call.arguments().stream().allMatch(argument -> argument.type().equals(DOUBLE)))
                .map(operator -> new BoundFunction(new DoubleArithmetic(operator), call.arguments()));
    }

    private static ScalarFunction cast(DataType from)
    {
        int scale = ExactArithmetic.scale(from);
        double divisor = (double) LongMath.pow(10, scale);
        return UnaryFunction.ascending(from, FLOAT64, array -> {
            long[] values = ((IntegerArray) array).toLongs();
            long[] bits = new long[values.length];
            for (int row = 0; row < bits.length; row++) {
                long value = values[row];
                // Dividing would round a second time
                boolean inexact = scale > 0 && (value > MAX_EXACT_INTEGER || value < -MAX_EXACT_INTEGER);
                bits[row] = Double.doubleToRawLongBits(inexact ? BigDecimal.valueOf(value, scale).doubleValue() : value / divisor);
            }
            return new LongArray(bits, null);
        });
    }

    @Override
    public DataType resultType()
    {
        return FLOAT64;
    }

    @Override
    public ColumnArray apply(List<ColumnArray> arguments)
    {
        return Operands.apply(arguments, PhysicalType.LONG, (left, right) -> {
            long[] bits = new long[left.length];
            for (int row = 0; row < bits.length; row++) {
                bits[row] = Double.doubleToRawLongBits(operator.apply(Double.longBitsToDouble(left[row]), Double.longBitsToDouble(right[row])));
            }
            return bits;
        });
    }

    /// Finite operands give no NaN, and since rounding keeps order, the extremes lie at the corners of their ranges.
    @Override
    public ColumnStatistics statistics(List<ColumnStatistics> arguments)
    {
        List<Double> left = finiteBounds(arguments.getFirst());
        List<Double> right = finiteBounds(arguments.getLast());
        if (left.size() < 2 || right.size() < 2 || operator == ArithmeticOperator.MODULO || (operator == ArithmeticOperator.DIVIDE && right.getFirst() <= 0 && right.getLast() >= 0)) {
            return Operands.counts(arguments.getFirst(), arguments.getLast(), Statistic.unknown());
        }
        List<Statistic<Scalar>> corners = left.stream()
                .flatMap(first -> right.stream().map(second -> operator.apply(first, second)))
                .sorted()
                .map(corner -> Statistic.<Scalar>bound(Scalar.of(Double.doubleToRawLongBits(corner))))
                .toList();
        return Operands.counts(arguments.getFirst(), arguments.getLast(), Statistic.exact(0L)).withBounds(corners.getFirst(), corners.getLast());
    }

    private static List<Double> finiteBounds(ColumnStatistics operand)
    {
        return Stream.of(operand.min(), operand.max())
                .filter(_ -> !operand.mayHaveNaN() && !operand.isAllNull())
                .flatMap(bound -> bound.boundValue().stream())
                .map(value -> Double.longBitsToDouble(((Scalar.Narrow) value).value()))
                .filter(Double::isFinite)
                .toList();
    }
}
