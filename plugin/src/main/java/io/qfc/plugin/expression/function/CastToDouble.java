package io.qfc.plugin.expression.function;

import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.WideArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.ScanExpression;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

import static io.trino.spi.type.DoubleType.DOUBLE;

/// The cast of an integer or a decimal to `double`.
public record CastToDouble(DataType argumentType)
        implements MonotonicFunction
{
    /// Up to here a double holds every integer.
    private static final long MAX_EXACT_INTEGER = 1L << 53;
    private static final int MAX_EXACT_SCALE = 22;

    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        if (!call.matches(ScanExpression.Call.CAST, 1) || !call.type().equals(DOUBLE)) {
            return Optional.empty();
        }
        DataType from = call.storageType(0);
        return ExactTypes.isExact(from) ? BoundFunction.of(new CastToDouble(from), call.arguments().getFirst()) : Optional.empty();
    }

    @Override
    public DataType resultType()
    {
        return DataType.Primitive.FLOAT64;
    }

    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return true;
    }

    @Override
    public FlatArray compute(FlatArray array)
    {
        int scale = ExactTypes.scale(argumentType);
        double divisor = Math.pow(10, scale);
        long[] bits = new long[array.length()];
        if (array instanceof WideArray wide) {
            for (int row = 0; row < bits.length; row++) {
                long low = wide.low(row);
                boolean fitsLong = wide.high(row) == low >> (Long.SIZE - 1);
                double value = fitsLong ? toDouble(low, scale, divisor) : new BigDecimal(new Scalar.Wide(wide.high(row), low).toBigInteger(), scale).doubleValue();
                bits[row] = Double.doubleToRawLongBits(value);
            }
            return new LongArray(bits, null);
        }
        long[] values = ((IntegerArray) array).toLongs();
        for (int row = 0; row < bits.length; row++) {
            bits[row] = Double.doubleToRawLongBits(toDouble(values[row], scale, divisor));
        }
        return new LongArray(bits, null);
    }

    /// A value or a divisor that a double cannot hold would be rounded twice: once as it is converted, and again by the division.
    private static double toDouble(long unscaled, int scale, double divisor)
    {
        boolean inexact = scale > MAX_EXACT_SCALE || (scale > 0 && (unscaled > MAX_EXACT_INTEGER || unscaled < -MAX_EXACT_INTEGER));
        return inexact ? BigDecimal.valueOf(unscaled, scale).doubleValue() : unscaled / divisor;
    }
}
