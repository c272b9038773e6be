package io.qfc.plugin.expression.function;

import com.google.common.math.BigIntegerMath;
import com.google.common.math.LongMath;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.qfc.plugin.plan.ScanExpression;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.Type;

import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.qfc.plugin.expression.function.ExactTypes.fits;
import static io.qfc.plugin.expression.function.ExactTypes.isExact;
import static io.qfc.plugin.expression.function.ExactTypes.scale;
import static io.trino.spi.type.BigintType.BIGINT;

/// Arithmetic on integers and unscaled decimals, in 64 bits and without checks. It equals Trino's
/// wherever [#statistics] gives bounds, since those prove that no row overflows or divides by zero.
///
/// @param leftFactor what brings the left operand to the result's scale
public record ExactArithmetic(ArithmeticOperator operator, long leftFactor, long rightFactor, DataType resultType)
        implements ScanFunction
{
    private static final String NEGATE = "$negate";
    private static final int MAX_PRECISION = 18;

    private static final ScanExpression ONE = ScanExpression.Constant.of(BIGINT, 1L);
    private static final ScanExpression MINUS_ONE = ScanExpression.Constant.of(BIGINT, -1L);

    /// The same arithmetic or rounding in the narrowest types that can serve: on the operands as they are before any widening,
    /// and with a short decimal in place of a long one as its result. Empty for a call of anything else.
    public static Optional<ScanExpression.Call> narrow(ScanExpression.Call call)
    {
        Type type = call.type() instanceof DecimalType decimal && !decimal.isShort() && decimal.getScale() <= MAX_PRECISION
                ? DecimalType.createDecimalType(MAX_PRECISION, decimal.getScale())
                : call.type();
        ScanExpression.Call narrow = new ScanExpression.Call(call.function(), type, call.arguments().stream().map(WideningCast::withoutExactWidening).toList());
        boolean computable = bind(narrow).isPresent() || ExactRounding.bind(narrow).isPresent();
        return computable && WideningCast.bind(call).isEmpty() ? Optional.of(narrow) : Optional.empty();
    }

    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        if (call.arguments().isEmpty() || !(call.function().equals(ScanExpression.Call.CAST) || call.function().equals(NEGATE) || ArithmeticOperator.named(call.function()).isPresent())) {
            return Optional.empty();
        }
        DataType result = call.storageType();
        List<DataType> types = IntStream.range(0, call.arguments().size()).mapToObj(call::storageType).toList();
        // A boolean is stored as the zero or the one that it is cast to.
        boolean exactOperands = types.stream().allMatch(ExactTypes::isExact) || types.equals(List.of(DataType.Primitive.BOOLEAN));
        if (!isExact(result) || result.physicalType() == PhysicalType.WIDE || !exactOperands) {
            return Optional.empty();
        }

        int leftShift = scale(result) - scale(types.getFirst());
        int rightShift = scale(result) - scale(types.getLast());
        if (types.size() == 1) {
            ScanExpression sign = call.function().equals(NEGATE) ? MINUS_ONE : ONE;
            return scaled(ArithmeticOperator.MULTIPLY, 0, leftShift, result).flatMap(scaling -> BoundFunction.of(scaling, call.arguments().getFirst(), sign));
        }
        return ArithmeticOperator.named(call.function())
                .flatMap(operator -> switch (operator) {
                    case ADD, SUBTRACT, MODULO -> scaled(operator, leftShift, rightShift, result);
                    case MULTIPLY -> leftShift == scale(types.getLast()) ? scaled(operator, 0, 0, result) : Optional.empty();
                    case DIVIDE, ROUNDING_DIVIDE -> result instanceof DataType.Decimal
                            ? scaled(ArithmeticOperator.ROUNDING_DIVIDE, leftShift + scale(types.getLast()), 0, result)
                            : scaled(operator, 0, 0, result);
                })
                .map(function -> new BoundFunction(function, call.arguments()));
    }

    /// Empty unless each operand is shifted to the left, by no more digits than a long has.
    private static Optional<ScanFunction> scaled(ArithmeticOperator operator, int leftShift, int rightShift, DataType result)
    {
        if (Math.min(leftShift, rightShift) < 0 || Math.max(leftShift, rightShift) > MAX_PRECISION) {
            return Optional.empty();
        }
        return Optional.of(new ExactArithmetic(operator, LongMath.pow(10, leftShift), LongMath.pow(10, rightShift), result));
    }

    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return Operands.hasBoundsOrNoValues(statistics(arguments));
    }

    @Override
    public boolean formsBuckets()
    {
        return operator == ArithmeticOperator.DIVIDE;
    }

    @Override
    public boolean keepsOrder(List<Scalar> least, List<Scalar> greatest)
    {
        boolean rightVaries = !least.getLast().equals(greatest.getLast());
        boolean fixedIsPositive = (rightVaries ? least.getFirst() : least.getLast()) instanceof Scalar.Narrow(long fixed) && fixed > 0;
        return operator.keepsOrder(rightVaries, fixedIsPositive) && cannotFail(Operands.between(least, greatest));
    }

    @Override
    public ColumnArray apply(List<ColumnArray> arguments)
    {
        return Operands.apply(arguments, resultType.physicalType(), (left, right) -> operator.apply(times(left, leftFactor), times(right, rightFactor)));
    }

    private static long[] times(long[] values, long factor)
    {
        if (factor == 1) {
            return values;
        }
        long[] products = new long[values.length];
        for (int row = 0; row < values.length; row++) {
            products[row] = values[row] * factor;
        }
        return products;
    }

    @Override
    public ColumnStatistics statistics(List<ColumnStatistics> arguments)
    {
        ColumnStatistics counts = Operands.resultStatistics(arguments.getFirst(), arguments.getLast(), Statistic.exact(0L));
        List<Long> left = bounds(arguments.getFirst(), leftFactor);
        List<Long> right = bounds(arguments.getLast(), rightFactor);
        if (counts.isAllNull() || left.size() < 2 || right.size() < 2) {
            return counts;
        }
        boolean divides = operator.isDivision() || operator == ArithmeticOperator.MODULO;
        if (divides && right.getFirst() <= 0 && right.getLast() >= 0) {
            return counts;
        }
        List<BigInteger> corners = left.stream()
                .flatMap(first -> right.stream().map(second -> corner(BigInteger.valueOf(first), BigInteger.valueOf(second))))
                .sorted()
                .toList();
        if (!fits(resultType, corners.getFirst()) || !fits(resultType, corners.getLast())) {
            return counts;
        }
        long min = corners.getFirst().longValue();
        long max = corners.getLast().longValue();
        if (operator == ArithmeticOperator.MODULO) {
            min = Math.min(min, 0);
            max = Math.max(max, 0);
        }
        return counts.withBounds(Statistic.bound(Scalar.of(min)), Statistic.bound(Scalar.of(max)));
    }

    /// The result at a corner of the operands' ranges; for a remainder, the farthest from zero that it gets on the way there.
    private BigInteger corner(BigInteger left, BigInteger right)
    {
        return switch (operator) {
            case ADD -> left.add(right);
            case SUBTRACT -> left.subtract(right);
            case MULTIPLY -> left.multiply(right);
            case DIVIDE -> left.divide(right);
            case ROUNDING_DIVIDE -> BigIntegerMath.divide(left, right, RoundingMode.HALF_UP);
            case MODULO -> left.abs().min(right.abs().subtract(BigInteger.ONE)).multiply(BigInteger.valueOf(left.signum()));
        };
    }

    /// Those of the least and the greatest scaled value that are known and fit a long.
    private static List<Long> bounds(ColumnStatistics operand, long factor)
    {
        return Stream.of(operand.min(), operand.max())
                .flatMap(bound -> bound.boundValue().stream())
                .map(value -> value instanceof Scalar.Wide wide ? wide.toBigInteger() : BigInteger.valueOf(((Scalar.Narrow) value).value()))
                .map(BigInteger.valueOf(factor)::multiply)
                .filter(value -> value.bitLength() < Long.SIZE)
                .map(BigInteger::longValue)
                .toList();
    }
}
