package io.qfc.plugin.expression.function;

import io.qfc.format.array.FlatArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ZonedTimes;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.ScanExpression;
import org.joda.time.DateTimeZone;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;

import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_DAY;

/// A cast of a date or a timestamp to a timestamp of any precision, with or without a zone. A cast that adds a zone reads
/// its value as the wall clock of the session's zone, which is a second argument of the call.
///
/// @param sessionZone counts only for such a cast
record TimeCast(DataType from, DataType.Timestamp resultType, short sessionZone)
        implements UnaryFunction
{
    /// No zone is a whole day from UTC, and rounding adds less than a second.
    private static final long MAX_SHIFT_MILLIS = MILLISECONDS_PER_DAY;
    private static final int MILLISECOND_DIGITS = 3;
    private static final int MICROSECOND_DIGITS = 6;

    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        if (!call.function().equals(ScanExpression.Call.CAST) || !(call.storageType() instanceof DataType.Timestamp to)) {
            return Optional.empty();
        }
        Timeline timeline = Timeline.of(call.storageType(0)).orElse(null);
        boolean addsZone = to.zoned() && timeline != Timeline.ZONED_MILLISECONDS;
        if (timeline == null || call.arguments().size() != (addsZone ? 2 : 1)) {
            return Optional.empty();
        }
        if (addsZone && to.precision() > MICROSECOND_DIGITS && call.storageType(0) instanceof DataType.Timestamp from && from.precision() > to.precision()) {
            // The engine fails where this rounds up to a whole millisecond.
            return Optional.empty();
        }
        Optional<Short> zone = addsZone ? call.constantText(1).flatMap(Timeline::zoneKey) : Optional.of((short) ZonedTimes.UTC);
        return zone.flatMap(key -> BoundFunction.of(new TimeCast(call.storageType(0), to, key), call.arguments().getFirst()));
    }

    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return timeline().areOrdinary(arguments.getFirst());
    }

    @Override
    public FlatArray compute(FlatArray values)
    {
        Times times = new Times(from, values);
        if (dropsZone()) {
            Arrays.setAll(times.millis, row -> times.calendar(row).getZone().convertUTCToLocal(times.millis[row]));
        }
        if (addsZone() && from.physicalType() == PhysicalType.LONG && resultType.precision() < MILLISECOND_DIGITS) {
            // The engine rounds twice in this one case, so that 0.4996 seconds become a whole one.
            times.round(MILLISECOND_DIGITS);
        }
        times.round(resultType.precision());
        if (addsZone()) {
            DateTimeZone rules = Timeline.calendar(sessionZone).getZone();
            // For a date the engine takes the offset that holds at midnight in UTC.
            LongUnaryOperator toUtc = timeline() == Timeline.DAYS ? local -> local - rules.getOffset(local) : local -> rules.convertLocalToUTC(local, false);
            Arrays.setAll(times.millis, row -> toUtc.applyAsLong(times.millis[row]));
            Arrays.fill(times.zones, sessionZone);
        }
        return times.toArray(resultType);
    }

    /// Statistics do not say which zones the values have, so where that matters the bounds allow for any.
    @Override
    public Bounds bounds(Bounds argument)
    {
        if (!argument.allMatch(timeline()::areOrdinary)) {
            return Bounds.UNKNOWN;
        }
        if (dropsZone() || (addsZone() && !Timeline.calendar(sessionZone).getZone().isFixed())) {
            return argument.estimate(
                    min -> Timeline.bound(resultType, timeline().millis(min) - MAX_SHIFT_MILLIS),
                    max -> Timeline.bound(resultType, timeline().millis(max) + MAX_SHIFT_MILLIS));
        }
        return new Bounds(argument.min().map(min -> computeOne(from, min)), argument.max().map(max -> computeOne(from, max)));
    }

    @Override
    public boolean keepsOrder(List<Scalar> least, List<Scalar> greatest)
    {
        Scalar first = least.getFirst();
        Scalar last = greatest.getFirst();
        if (!timeline().areOrdinary(first, last)) {
            return false;
        }
        if (addsZone()) {
            return Timeline.hasOneOffset(sessionZone, timeline().millis(first) - 2 * MAX_SHIFT_MILLIS, timeline().millis(last) + 2 * MAX_SHIFT_MILLIS);
        }
        return !dropsZone() || Timeline.haveOneOffset(first, last);
    }

    private Timeline timeline()
    {
        return Timeline.of(from).orElseThrow();
    }

    private boolean addsZone()
    {
        return resultType.zoned() && timeline() != Timeline.ZONED_MILLISECONDS;
    }

    private boolean dropsZone()
    {
        return !resultType.zoned() && timeline() == Timeline.ZONED_MILLISECONDS;
    }
}
