package io.qfc.plugin.expression.function;

import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.ZonedTimes;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.ScanExpression;

import java.util.List;
import java.util.Optional;

import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_SECOND;

/// `from_unixtime` with a constant zone.
record FromUnixTime(DataType resultType, short zone)
        implements MonotonicFunction
{
    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        if (!call.matches("from_unixtime", 2)) {
            return Optional.empty();
        }
        return call.constantText(1).flatMap(Timeline::zoneKey).flatMap(zone -> BoundFunction.of(new FromUnixTime(call.storageType(), zone), call.arguments().getFirst()));
    }

    @Override
    public DataType argumentType()
    {
        return DataType.Primitive.FLOAT64;
    }

    /// The engine turns NaN into the start of 1970, which the bounds of the other values would miss.
    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return Doubles.areWithin(arguments.getFirst(), (double) Timeline.ORDINARY_MILLIS / MILLISECONDS_PER_SECOND);
    }

    @Override
    public FlatArray compute(FlatArray values)
    {
        long[] bits = ((LongArray) values).values();
        long[] packed = new long[bits.length];
        for (int row = 0; row < packed.length; row++) {
            long millis = Math.round(Double.longBitsToDouble(bits[row]) * MILLISECONDS_PER_SECOND);
            packed[row] = ZonedTimes.packTimestamp(Math.clamp(millis, ZonedTimes.MIN_MILLIS, ZonedTimes.MAX_MILLIS), zone);
        }
        return new LongArray(packed, null);
    }
}
