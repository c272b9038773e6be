package io.qfc.plugin.expression.function;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.qfc.plugin.plan.ScanExpression;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.RealType.REAL;

/// A function of one `double`, by the routine of the JDK that the engine uses. That of a `real` is computed as a double.
///
/// @param scale for [Routine#ROUND], ten to the power of the digits to keep
record DoubleFunction(DataType resultType, Routine routine, double scale)
        implements ScanFunction
{
    /// Beyond these digits, or this size once scaled, the engine's rounding has cases of its own and may swap neighbours.
    private static final int MAX_ROUNDED_DIGITS = 18;
    private static final double MAX_ORDERED_MAGNITUDE = 0x1p52;

    /// Each is named as in SQL.
    enum Routine
    {
        ABS,
        SIGN,
        FLOOR,
        CEILING,
        TRUNCATE,
        ROUND,
        SQRT,
        EXP,
        LN,
        LOG2,
        LOG10,
    }

    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        Routine routine = Enums.getIfPresent(Routine.class, Ascii.toUpperCase(call.function())).orNull();
        ScanExpression value = call.arguments().getFirst();
        if (routine == null || !value.type().equals(call.type()) || !(call.type().equals(DOUBLE) || call.type().equals(REAL))) {
            return Optional.empty();
        }
        Optional<Long> digits = call.arguments().size() == 1 ? Optional.of(0L) : call.constantLong(1).filter(count -> routine == Routine.ROUND && Math.abs(count) <= MAX_ROUNDED_DIGITS);
        return digits.flatMap(count -> BoundFunction.of(new DoubleFunction(call.storageType(), routine, Math.pow(10, count)), value));
    }

    /// What is not defined is NaN.
    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return true;
    }

    @Override
    public ColumnArray apply(List<ColumnArray> arguments)
    {
        return ColumnArrays.mapValues(arguments.getFirst(), values -> {
            long[] bits = ((IntegerArray) values).toLongs();
            long[] results = new long[bits.length];
            for (int row = 0; row < results.length; row++) {
                results[row] = encode(compute(decode(bits[row])));
            }
            return IntegerArray.of(resultType.physicalType(), results, values.validity());
        });
    }

    private double compute(double value)
    {
        return switch (routine) {
            case ABS -> Math.abs(value);
            case SIGN -> Math.signum(value);
            case FLOOR -> Math.floor(value);
            case CEILING -> Math.ceil(value);
            case TRUNCATE -> Math.copySign(Math.floor(Math.abs(value)), value);
            case ROUND -> round(value);
            case SQRT -> Math.sqrt(value);
            case EXP -> Math.exp(value);
            case LN -> Math.log(value);
            case LOG2 -> Math.log(value) / Math.log(2);
            case LOG10 -> Math.log10(value);
        };
    }

    /// A half goes away from zero. A negative value that rounds to zero keeps its sign, but negative zero itself does not.
    private double round(double value)
    {
        double scaled = Math.abs(value) * scale;
        if (!Double.isFinite(scaled)) {
            return value;
        }
        double magnitude = (scaled < MAX_ORDERED_MAGNITUDE ? (double) Math.round(scaled) : scaled) / scale;
        return value < 0 ? -magnitude : magnitude;
    }

    private double decode(long bits)
    {
        return resultType == DataType.Primitive.FLOAT32 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }

    private double decode(Scalar value)
    {
        return decode(((Scalar.Narrow) value).value());
    }

    private long encode(double value)
    {
        return resultType == DataType.Primitive.FLOAT32 ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
    }

    @Override
    public OptionalLong resultSpacing()
    {
        boolean givesIntegers = routine == Routine.FLOOR || routine == Routine.CEILING || routine == Routine.TRUNCATE || (routine == Routine.ROUND && scale <= 1);
        return givesIntegers || routine == Routine.SIGN ? OptionalLong.of(1) : OptionalLong.empty();
    }

    @Override
    public boolean keepsOrder(List<Scalar> least, List<Scalar> greatest)
    {
        return keepsOrder(least.getFirst(), greatest.getFirst());
    }

    /// Where this holds, no result is NaN either.
    private boolean keepsOrder(Scalar least, Scalar greatest)
    {
        double first = decode(least);
        double last = decode(greatest);
        return first <= last && switch (routine) {
            case SIGN, FLOOR, CEILING, TRUNCATE, EXP -> true;
            case ROUND -> Math.max(-first, last) * scale < MAX_ORDERED_MAGNITUDE;
            case ABS, SQRT, LN, LOG2, LOG10 -> first >= 0;
        };
    }

    @Override
    public ColumnStatistics statistics(List<ColumnStatistics> arguments)
    {
        ColumnStatistics values = arguments.getFirst();
        Bounds bounds = Bounds.of(values);
        if (bounds.allMatch(this::keepsOrder)) {
            Function<Scalar, Scalar> result = value -> Scalar.of(encode(compute(decode(value))));
            return Operands.resultStatistics(List.of(values), values.nanCount(), bounds.estimate(result, result));
        }
        if (routine == Routine.ABS && bounds.allMatch((_, _) -> true)) {
            double greatest = Math.max(-decode(values.min().boundValue().orElseThrow()), decode(values.max().boundValue().orElseThrow()));
            return Operands.resultStatistics(List.of(values), values.nanCount(), bounds.estimate(_ -> Scalar.of(encode(0)), _ -> Scalar.of(encode(greatest))));
        }
        return Operands.resultStatistics(List.of(values), Statistic.unknown(), Bounds.UNKNOWN);
    }
}
