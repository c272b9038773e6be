package io.qfc.plugin.expression.function;

import com.google.common.math.LongMath;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.ScanExpression;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

import static io.trino.spi.type.DoubleType.DOUBLE;

/// The cast of an integer or a short decimal to `double`.
record CastToDouble(DataType argumentType)
        implements MonotonicFunction
{
    /// Up to here a double holds every integer.
    private static final long MAX_EXACT_INTEGER = 1L << 53;

    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        if (!call.matches(ScanExpression.Call.CAST, 1) || !call.type().equals(DOUBLE)) {
            return Optional.empty();
        }
        DataType from = call.storageType(0);
        return ExactArithmetic.isExact(from) && from.physicalType() != PhysicalType.WIDE ? BoundFunction.of(new CastToDouble(from), call.arguments().getFirst()) : Optional.empty();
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
        int scale = ExactArithmetic.scale(argumentType);
        double divisor = (double) LongMath.pow(10, scale);
        long[] values = ((IntegerArray) array).toLongs();
        long[] bits = new long[values.length];
        for (int row = 0; row < bits.length; row++) {
            long value = values[row];
            // A value that a double cannot hold would be rounded twice: once as it is converted, and again by the division.
            boolean inexact = scale > 0 && (value > MAX_EXACT_INTEGER || value < -MAX_EXACT_INTEGER);
            bits[row] = Double.doubleToRawLongBits(inexact ? BigDecimal.valueOf(value, scale).doubleValue() : value / divisor);
        }
        return new LongArray(bits, null);
    }
}
