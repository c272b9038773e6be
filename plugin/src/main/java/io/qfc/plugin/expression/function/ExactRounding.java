package io.qfc.plugin.expression.function;

import com.google.common.math.LongMath;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.ScanExpression;

import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// `floor`, `ceiling`, `round` and `truncate` of integers and short decimals, and the casts among them that drop digits.
///
/// @param divisor drops digits of the unscaled value
/// @param multiplier puts zeros in their place, as far as the result's type has those digits
record ExactRounding(DataType argumentType, RoundingMode mode, long divisor, long multiplier, DataType resultType)
        implements UnaryFunction
{
    private static final int MAX_DROPPED_DIGITS = 18;
    private static final Map<String, RoundingMode> MODES = Map.of(
            "floor", RoundingMode.FLOOR,
            "ceiling", RoundingMode.CEILING,
            "truncate", RoundingMode.DOWN,
            "round", RoundingMode.HALF_UP,
            ScanExpression.Call.CAST, RoundingMode.HALF_UP);

    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        RoundingMode mode = MODES.get(call.function());
        if (mode == null || !isNarrowAndExact(call.storageType(0)) || !isNarrowAndExact(call.storageType())) {
            return Optional.empty();
        }
        int fromScale = ExactTypes.scale(call.storageType(0));
        int toScale = ExactTypes.scale(call.storageType());
        Optional<Long> wantedDigits = call.arguments().size() == 1 ? Optional.of((long) toScale) : call.constantLong(1);
        if (toScale > fromScale || wantedDigits.isEmpty() || wantedDigits.orElseThrow() < fromScale - MAX_DROPPED_DIGITS) {
            return Optional.empty();
        }
        int keptDigits = (int) Math.min(wantedDigits.orElseThrow(), toScale);
        ScanFunction rounding = new ExactRounding(call.storageType(0), mode, LongMath.pow(10, fromScale - keptDigits), LongMath.pow(10, toScale - keptDigits), call.storageType());
        return BoundFunction.of(rounding, call.arguments().getFirst());
    }

    private static boolean isNarrowAndExact(DataType type)
    {
        return ExactTypes.isExact(type) && type.physicalType() != PhysicalType.WIDE;
    }

    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return Operands.hasBoundsOrNoValues(statistics(arguments));
    }

    @Override
    public FlatArray compute(FlatArray values)
    {
        long[] unscaled = ((IntegerArray) values).toLongs();
        long[] results = new long[unscaled.length];
        for (int row = 0; row < results.length; row++) {
            results[row] = LongMath.divide(unscaled[row], divisor, mode) * multiplier;
        }
        return IntegerArray.of(resultType.physicalType(), results, null);
    }

    /// There are bounds only if all the results fit their type.
    @Override
    public Bounds bounds(Bounds argument)
    {
        if (!argument.allMatch((min, max) -> fits(min) && fits(max))) {
            return Bounds.UNKNOWN;
        }
        return new Bounds(argument.min().map(min -> computeOne(argumentType, min)), argument.max().map(max -> computeOne(argumentType, max)));
    }

    private boolean fits(Scalar value)
    {
        long quotient = LongMath.divide(((Scalar.Narrow) value).value(), divisor, mode);
        return ExactTypes.fits(resultType, BigInteger.valueOf(quotient).multiply(BigInteger.valueOf(multiplier)));
    }

    @Override
    public boolean formsBuckets()
    {
        return divisor > 1;
    }

    @Override
    public boolean keepsOrder(List<Scalar> least, List<Scalar> greatest)
    {
        return fits(least.getFirst()) && fits(greatest.getFirst());
    }
}
