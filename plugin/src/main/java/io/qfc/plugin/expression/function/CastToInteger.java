package io.qfc.plugin.expression.function;

import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.ScanExpression;
import io.trino.spi.type.DecimalType;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

import static io.trino.spi.type.DoubleType.DOUBLE;

/// The cast of a `double` to an integer type, which rounds a half away from zero.
record CastToInteger(DataType resultType)
        implements MonotonicFunction
{
    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        boolean toInteger = ExactTypes.isExact(call.storageType()) && !(call.type() instanceof DecimalType);
        if (!call.matches(ScanExpression.Call.CAST, 1) || !toInteger || !call.arguments().getFirst().type().equals(DOUBLE)) {
            return Optional.empty();
        }
        return BoundFunction.of(new CastToInteger(call.storageType()), call.arguments().getFirst());
    }

    @Override
    public DataType argumentType()
    {
        return DataType.Primitive.FLOAT64;
    }

    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return Doubles.areWithin(arguments.getFirst(), (double) maxMagnitude());
    }

    private long maxMagnitude()
    {
        return switch (resultType.physicalType()) {
            case BYTE -> Byte.MAX_VALUE;
            case SHORT -> Short.MAX_VALUE;
            case INT -> Integer.MAX_VALUE;
            default -> 1L << 62;
        };
    }

    @Override
    public OptionalLong resultSpacing()
    {
        return OptionalLong.of(1);
    }

    /// It saturates, so that it keeps order on any slot.
    @Override
    public FlatArray compute(FlatArray values)
    {
        long[] bits = ((LongArray) values).values();
        long limit = maxMagnitude();
        long[] integers = new long[bits.length];
        for (int row = 0; row < integers.length; row++) {
            integers[row] = Math.clamp(Doubles.roundAwayFromZero(Double.longBitsToDouble(bits[row])), -limit, limit);
        }
        return IntegerArray.of(resultType.physicalType(), integers, null);
    }
}
