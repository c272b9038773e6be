package io.qfc.plugin.expression.function;

import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.WideArray;
import io.qfc.format.array.ZonedTimes;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.ScanExpression;

import java.util.List;
import java.util.Optional;

import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_SECOND;
import static io.trino.spi.type.Timestamps.PICOSECONDS_PER_SECOND;

/// `to_unixtime`: the seconds since 1970, as a double.
record ToUnixTime(DataType.Timestamp argumentType)
        implements UnaryFunction
{
    private static final int MICROSECOND_DIGITS = 6;
    /// Up to here doubles lie less than a microsecond apart.
    private static final long MAX_EXACT_MILLIS = (1L << 32) * MILLISECONDS_PER_SECOND;

    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        if (call.matches("to_unixtime", 1) && call.storageType(0) instanceof DataType.Timestamp type && type.zoned()) {
            return BoundFunction.of(new ToUnixTime(type), call.arguments().getFirst());
        }
        return Optional.empty();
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

    /// The two parts are divided and rounded apart, as the engine does it.
    @Override
    public FlatArray compute(FlatArray values)
    {
        long[] packed = Timeline.ticks(values);
        long[] bits = new long[packed.length];
        for (int row = 0; row < bits.length; row++) {
            double fraction = values instanceof WideArray wide ? (double) wide.low(row) / PICOSECONDS_PER_SECOND : 0;
            bits[row] = Double.doubleToRawLongBits((double) ZonedTimes.utcMillis(packed[row]) / MILLISECONDS_PER_SECOND + fraction);
        }
        return new LongArray(bits, null);
    }

    @Override
    public Bounds bounds(Bounds argument)
    {
        return argument.estimate(min -> seconds(Timeline.ZONED_MILLISECONDS.millis(min)), max -> seconds(Timeline.ZONED_MILLISECONDS.millis(max) + 2));
    }

    private static Scalar seconds(long millis)
    {
        return Doubles.scalar((double) millis / MILLISECONDS_PER_SECOND);
    }

    /// Where the digits of a timestamp are finer than those of a double, rounding twice can swap neighbours.
    @Override
    public boolean keepsOrder(List<Scalar> least, List<Scalar> greatest)
    {
        return argumentType.precision() <= MICROSECOND_DIGITS
                && Timeline.ZONED_MILLISECONDS.millis(least.getFirst()) > -MAX_EXACT_MILLIS
                && Timeline.ZONED_MILLISECONDS.millis(greatest.getFirst()) < MAX_EXACT_MILLIS;
    }
}
