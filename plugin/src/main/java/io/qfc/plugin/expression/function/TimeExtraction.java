package io.qfc.plugin.expression.function;

import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ZonedTimes;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.qfc.plugin.plan.ScanExpression;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_DAY;
import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_HOUR;
import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_MINUTE;
import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_SECOND;

/// `year`, `month`, `hour` and the other fields of dates and timestamps.
record TimeExtraction(Timeline timeline, TimeField field)
        implements UnaryFunction
{
    enum TimeField
    {
        YEAR(Long.MAX_VALUE),
        YEAR_OF_WEEK(Long.MAX_VALUE),
        QUARTER(270L * MILLISECONDS_PER_DAY),
        MONTH(330L * MILLISECONDS_PER_DAY),
        WEEK(350L * MILLISECONDS_PER_DAY),
        DAY_OF_MONTH(27L * MILLISECONDS_PER_DAY),
        DAY_OF_WEEK(6L * MILLISECONDS_PER_DAY),
        DAY_OF_YEAR(364L * MILLISECONDS_PER_DAY),
        HOUR(23L * MILLISECONDS_PER_HOUR),
        MINUTE(59L * MILLISECONDS_PER_MINUTE),
        SECOND(59L * MILLISECONDS_PER_SECOND),
        MILLISECOND(0),
        TIMEZONE_HOUR(0),
        TIMEZONE_MINUTE(0);

        /// Within a shorter time the field cannot start over and come back to a value that it had.
        private final long cycleMillis;

        TimeField(long cycleMillis)
        {
            this.cycleMillis = cycleMillis;
        }

        private boolean isDefinedOn(Timeline timeline)
        {
            return switch (this) {
                case TIMEZONE_HOUR, TIMEZONE_MINUTE -> timeline == Timeline.ZONED_MILLISECONDS;
                case HOUR, MINUTE, SECOND, MILLISECOND -> timeline != Timeline.DAYS;
                default -> true;
            };
        }
    }

    private static final int HOURS_PER_DAY = 24;
    private static final int MINUTES_PER_HOUR = 60;
    private static final int SECONDS_PER_MINUTE = 60;

    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        TimeField field = fieldNamed(call.function());
        Timeline timeline = field == null || call.arguments().size() != 1 ? null : Timeline.of(call.storageType(0)).orElse(null);
        if (field == null || timeline == null || !field.isDefinedOn(timeline)) {
            return Optional.empty();
        }
        return BoundFunction.of(new TimeExtraction(timeline, field), call.arguments().getFirst());
    }

    private static @Nullable TimeField fieldNamed(String function)
    {
        return switch (function) {
            case "year" -> TimeField.YEAR;
            case "year_of_week", "yow" -> TimeField.YEAR_OF_WEEK;
            case "quarter" -> TimeField.QUARTER;
            case "month" -> TimeField.MONTH;
            case "week", "week_of_year" -> TimeField.WEEK;
            case "day", "day_of_month" -> TimeField.DAY_OF_MONTH;
            case "day_of_week", "dow" -> TimeField.DAY_OF_WEEK;
            case "day_of_year", "doy" -> TimeField.DAY_OF_YEAR;
            case "hour" -> TimeField.HOUR;
            case "minute" -> TimeField.MINUTE;
            case "second" -> TimeField.SECOND;
            case "millisecond" -> TimeField.MILLISECOND;
            case "timezone_hour" -> TimeField.TIMEZONE_HOUR;
            case "timezone_minute" -> TimeField.TIMEZONE_MINUTE;
            default -> null;
        };
    }

    @Override
    public DataType resultType()
    {
        return DataType.Primitive.INT64;
    }

    /// The engine's calendar reaches fifty times as far as any date or timestamp.
    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return true;
    }

    @Override
    public FlatArray compute(FlatArray values)
    {
        long[] ticks = timeline.localTicks(values);
        long[] results = switch (field) {
            case YEAR -> ofDay(ticks, DayFunction.YEAR);
            case YEAR_OF_WEEK -> ofDay(ticks, DayFunction.YEAR_OF_WEEK);
            case QUARTER -> ofDay(ticks, DayFunction.QUARTER);
            case MONTH -> ofDay(ticks, DayFunction.MONTH);
            case WEEK -> ofDay(ticks, DayFunction.WEEK);
            case DAY_OF_MONTH -> ofDay(ticks, DayFunction.DAY_OF_MONTH);
            case DAY_OF_WEEK -> ofDay(ticks, DayFunction.DAY_OF_WEEK);
            case DAY_OF_YEAR -> ofDay(ticks, DayFunction.DAY_OF_YEAR);
            case HOUR -> ofTime(ticks, HOURS_PER_DAY, HOURS_PER_DAY);
            case MINUTE -> ofTime(ticks, HOURS_PER_DAY * MINUTES_PER_HOUR, MINUTES_PER_HOUR);
            case SECOND -> ofTime(ticks, MILLISECONDS_PER_DAY / MILLISECONDS_PER_SECOND, SECONDS_PER_MINUTE);
            case MILLISECOND -> ofTime(ticks, MILLISECONDS_PER_DAY, MILLISECONDS_PER_SECOND);
            case TIMEZONE_HOUR -> Timeline.mapZoned(values, packed -> offsetMinutes(packed) / MINUTES_PER_HOUR);
            case TIMEZONE_MINUTE -> Timeline.mapZoned(values, packed -> offsetMinutes(packed) % MINUTES_PER_HOUR);
        };
        return new LongArray(results, null);
    }

    private static long offsetMinutes(long packed)
    {
        return Timeline.calendar(packed).getZone().getOffset(ZonedTimes.utcMillis(packed)) / MILLISECONDS_PER_MINUTE;
    }

    @Override
    public boolean formsBuckets()
    {
        return field.cycleMillis > 0;
    }

    /// A field keeps order until it starts over.
    @Override
    public boolean keepsOrder(List<Scalar> least, List<Scalar> greatest)
    {
        Scalar first = least.getFirst();
        Scalar last = greatest.getFirst();
        if (timeline.millis(last) - timeline.millis(first) >= field.cycleMillis || (timeline == Timeline.ZONED_MILLISECONDS && !Timeline.haveOneOffset(first, last))) {
            return false;
        }
        IntegerArray ends = (IntegerArray) compute(new LongArray(new long[] {Timeline.ticks(first), Timeline.ticks(last)}, null));
        return ends.get(0) <= ends.get(1);
    }

    private long[] ofDay(long[] ticks, DayFunction function)
    {
        return function.applyInPlace(timeline.days(ticks));
    }

    /// A field that counts `unitsPerDay` units in a day, and starts over after `period` of them.
    private long[] ofTime(long[] ticks, int unitsPerDay, int period)
    {
        long ticksPerUnit = timeline.ticksPerDay() / unitsPerDay;
        long[] results = new long[ticks.length];
        for (int row = 0; row < ticks.length; row++) {
            results[row] = Math.floorMod(Math.floorDiv(ticks[row], ticksPerUnit), period);
        }
        return results;
    }

    @Override
    public Bounds bounds(Bounds argument)
    {
        return switch (field) {
            case YEAR -> yearBounds(argument);
            case YEAR_OF_WEEK -> yearBounds(argument).estimate(min -> Scalar.of(Timeline.ticks(min) - 1), max -> Scalar.of(Timeline.ticks(max) + 1));
            case QUARTER -> between(1, 4);
            case MONTH -> between(1, 12);
            case WEEK -> between(1, 53);
            case DAY_OF_MONTH -> between(1, 31);
            case DAY_OF_WEEK -> between(1, 7);
            case DAY_OF_YEAR -> between(1, 366);
            case HOUR -> between(0, HOURS_PER_DAY - 1);
            case MINUTE -> between(0, MINUTES_PER_HOUR - 1);
            case SECOND -> between(0, SECONDS_PER_MINUTE - 1);
            case MILLISECOND -> between(0, MILLISECONDS_PER_SECOND - 1);
            case TIMEZONE_HOUR -> between(-HOURS_PER_DAY, HOURS_PER_DAY);
            case TIMEZONE_MINUTE -> between(-MINUTES_PER_HOUR, MINUTES_PER_HOUR);
        };
    }

    /// The year alone keeps order. Statistics do not say which zones the values have, but no zone is a whole day from UTC.
    private Bounds yearBounds(Bounds argument)
    {
        if (timeline == Timeline.ZONED_MILLISECONDS) {
            return argument.estimate(min -> year(Timeline.utcDay(min) - 1), max -> year(Timeline.utcDay(max) + 1));
        }
        Function<Scalar, Scalar> year = value -> year(Math.floorDiv(Timeline.ticks(value), timeline.ticksPerDay()));
        return new Bounds(argument.min().map(year), argument.max().map(year));
    }

    private static Scalar year(long day)
    {
        return Scalar.of(DayFunction.YEAR.compute(day));
    }

    private static Bounds between(long least, long greatest)
    {
        return new Bounds(Statistic.bound(Scalar.of(least)), Statistic.bound(Scalar.of(greatest)));
    }
}
