package io.qfc.plugin.function;

import com.google.common.base.Ascii;
import com.google.common.math.LongMath;
import io.qfc.format.expression.ScalarFunction;
import io.qfc.format.schema.DataType;
import io.qfc.plugin.handle.Term;
import io.qfc.plugin.type.TypeMapping;
import org.joda.time.chrono.ISOChronology;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

import static io.trino.spi.type.DateTimeEncoding.unpackMillisUtc;
import static io.trino.spi.type.Timestamps.MICROSECONDS_PER_MILLISECOND;
import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_DAY;
import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_HOUR;
import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_MINUTE;
import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_SECOND;

/// `date_trunc` of dates and timestamps.
final class TimeTruncation
        implements FunctionFamily
{
    @Override
    public Optional<BoundFunction> bind(Term.Call call)
    {
        if (!call.function().equals("date_trunc") || call.arguments().size() != 2) {
            return Optional.empty();
        }
        Term value = call.arguments().getLast();
        DataType type = TypeMapping.toStorageType(value.type());
        return FunctionFamily.constantText(call.arguments().getFirst())
                .flatMap(Unit::named)
                .flatMap(unit -> Timeline.of(type).flatMap(timeline -> function(type, timeline, unit).map(function -> new Bucketing(function, unit.ticks(timeline)))))
                .map(function -> BoundFunction.unary(function, value));
    }

    private static Optional<ScalarFunction> function(DataType type, Timeline timeline, Unit unit)
    {
        if (timeline == Timeline.ZONED_MILLISECONDS) {
            return Optional.of(zoned(type, unit));
        }
        if (timeline == Timeline.DAYS && unit.isPartOfDay()) {
            return Optional.empty();
        }
        return Optional.of(UnaryFunction.ascending(type, type, values -> Timeline.toArray(type, truncateLocal(timeline, unit, Timeline.ticks(values)))));
    }

    private static long[] truncateLocal(Timeline timeline, Unit unit, long[] ticks)
    {
        if (unit.isPartOfDay()) {
            long length = unit.maxMillis * MICROSECONDS_PER_MILLISECOND;
            long[] truncated = new long[ticks.length];
            for (int row = 0; row < ticks.length; row++) {
                truncated[row] = LongMath.saturatedSubtract(ticks[row], Math.floorMod(ticks[row], length));
            }
            return truncated;
        }
        long[] starts = timeline.days(ticks);
        unit.start().ifPresent(start -> start.applyInPlace(starts));
        // A start before the type's first day must not wrap around, or it would overturn the bounds of its neighbours
        long firstDay = timeline == Timeline.DAYS ? Integer.MIN_VALUE : Long.MIN_VALUE / timeline.ticksPerDay();
        for (int row = 0; row < starts.length; row++) {
            starts[row] = Math.max(starts[row], firstDay) * timeline.ticksPerDay();
        }
        return starts;
    }

    /// Statistics do not say which zones the values have, so the bounds allow for any. A day may also
    /// be stretched by a change of offset, which has been as large as a whole day.
    private static ScalarFunction zoned(DataType type, Unit unit)
    {
        long reachBack = unit.maxMillis + (unit.isPartOfDay() ? 0 : MILLISECONDS_PER_DAY);
        long reachForward = unit.isPartOfDay() ? 0 : MILLISECONDS_PER_DAY;
        return new UnaryFunction(
                type,
                values -> Timeline.toArray(type, Timeline.mapZoned(values, packed ->
                        unit.floor(Timeline.calendar(packed), unpackMillisUtc(packed)) << Timeline.ZONE_BITS | (packed & Timeline.ZONE_MASK))),
                (min, max) -> List.of(
                        min.asBound().map(value -> Timeline.zonedBound(type, unpackMillisUtc(Timeline.ticks(value)) - reachBack)),
                        max.asBound().map(value -> Timeline.zonedBound(type, unpackMillisUtc(Timeline.ticks(value)) + reachForward))));
    }

    private enum Unit
    {
        MILLISECOND(1),
        SECOND(MILLISECONDS_PER_SECOND),
        MINUTE(MILLISECONDS_PER_MINUTE),
        HOUR(MILLISECONDS_PER_HOUR),
        DAY(MILLISECONDS_PER_DAY),
        WEEK(7L * MILLISECONDS_PER_DAY),
        MONTH(31L * MILLISECONDS_PER_DAY),
        QUARTER(92L * MILLISECONDS_PER_DAY),
        YEAR(366L * MILLISECONDS_PER_DAY);

        private final long maxMillis;

        Unit(long maxMillis)
        {
            this.maxMillis = maxMillis;
        }

        static Optional<Unit> named(String name)
        {
            return Arrays.stream(values()).filter(unit -> Ascii.equalsIgnoreCase(unit.name(), name)).findFirst();
        }

        long ticks(Timeline timeline)
        {
            return (long) ((double) maxMillis * timeline.ticksPerDay() / MILLISECONDS_PER_DAY);
        }

        boolean isPartOfDay()
        {
            return maxMillis < MILLISECONDS_PER_DAY;
        }

        /// For a unit longer than a day, the day on which it starts.
        Optional<DayFunction> start()
        {
            return Optional.ofNullable(switch (this) {
                case WEEK -> DayFunction.START_OF_WEEK;
                case MONTH -> DayFunction.START_OF_MONTH;
                case QUARTER -> DayFunction.START_OF_QUARTER;
                case YEAR -> DayFunction.START_OF_YEAR;
                case MILLISECOND, SECOND, MINUTE, HOUR, DAY -> null;
            });
        }

        long floor(ISOChronology calendar, long millis)
        {
            return switch (this) {
                case MILLISECOND -> millis;
                case SECOND -> calendar.secondOfMinute().roundFloor(millis);
                case MINUTE -> calendar.minuteOfHour().roundFloor(millis);
                case HOUR -> calendar.hourOfDay().roundFloor(millis);
                case DAY -> calendar.dayOfMonth().roundFloor(millis);
                case WEEK -> calendar.weekOfWeekyear().roundFloor(millis);
                case MONTH -> calendar.monthOfYear().roundFloor(millis);
                case QUARTER -> MONTH.floor(calendar, calendar.monthOfYear().set(millis, (calendar.monthOfYear().get(millis) - 1) / 3 * 3 + 1));
                case YEAR -> calendar.year().roundFloor(millis);
            };
        }
    }
}
