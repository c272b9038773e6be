package io.qfc.plugin.expression.function;

import io.qfc.format.array.FlatArray;
import io.qfc.format.array.WideArray;
import io.qfc.format.array.ZonedTimes;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.ScanExpression;
import org.joda.time.DateTimeZone;

import java.util.List;
import java.util.Optional;

import static io.trino.spi.type.Timestamps.MICROSECONDS_PER_MILLISECOND;
import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_DAY;
import static io.trino.spi.type.Timestamps.PICOSECONDS_PER_MICROSECOND;

/// The cast that reads a timestamp of up to six digits as the wall clock of a zone, and keeps its precision.
/// The session's zone is a second argument of the call.
record CastToZoned(DataType resultType, short zone)
        implements UnaryFunction
{
    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        if (!call.matches(ScanExpression.Call.CAST, 2) || !(call.storageType(0) instanceof DataType.Timestamp from)) {
            return Optional.empty();
        }
        if (from.zoned() || from.physicalType() != PhysicalType.LONG || !call.storageType().equals(new DataType.Timestamp(from.precision(), true))) {
            return Optional.empty();
        }
        return call.constantText(1).flatMap(Timeline::zoneKey).flatMap(zone -> BoundFunction.of(new CastToZoned(call.storageType(), zone), call.arguments().getFirst()));
    }

    /// A timestamp with a zone reaches only a quarter as far as one without, and no zone is a whole day from UTC.
    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        long reach = (ZonedTimes.MAX_MILLIS - MILLISECONDS_PER_DAY) * MICROSECONDS_PER_MILLISECOND;
        return Timeline.MICROSECONDS.areWithin(arguments.getFirst(), -reach, reach);
    }

    @Override
    public FlatArray compute(FlatArray values)
    {
        DateTimeZone rules = Timeline.calendar(zone).getZone();
        FlatArray zoned = Timeline.toArray(resultType, Timeline.mapZoned(values, local -> ZonedTimes.packTimestamp(rules.convertLocalToUTC(toMillis(local), false), zone)));
        if (zoned instanceof WideArray wide) {
            long[] micros = Timeline.ticks(values);
            for (int row = 0; row < micros.length; row++) {
                wide.values()[2 * row + 1] = (long) Math.floorMod(micros[row], MICROSECONDS_PER_MILLISECOND) * PICOSECONDS_PER_MICROSECOND;
            }
        }
        return zoned;
    }

    @Override
    public Bounds bounds(Bounds argument)
    {
        return argument.estimate(
                min -> Timeline.zonedBound(resultType, toMillis(Timeline.ticks(min)) - MILLISECONDS_PER_DAY),
                max -> Timeline.zonedBound(resultType, toMillis(Timeline.ticks(max)) + MILLISECONDS_PER_DAY));
    }

    private static long toMillis(long micros)
    {
        return Math.floorDiv(micros, MICROSECONDS_PER_MILLISECOND);
    }
}
