package io.qfc.plugin.expression.function;

import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.qfc.plugin.plan.ScanExpression;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// `year`, `month`, `hour` and the other fields of dates and timestamps.
record TimeExtraction(Timeline timeline, TimeField field)
        implements UnaryFunction
{
    private static final int HOURS_PER_DAY = 24;
    private static final int MINUTES_PER_HOUR = 60;

    enum TimeField
    {
        YEAR,
        QUARTER,
        MONTH,
        WEEK,
        DAY_OF_MONTH,
        DAY_OF_WEEK,
        DAY_OF_YEAR,
        HOUR,
        MINUTE,
    }

    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        TimeField field = fieldNamed(call.function());
        Timeline timeline = field == null || call.arguments().size() != 1 ? null : Timeline.of(call.storageType(0)).orElse(null);
        if (field == null || timeline == null || (timeline == Timeline.DAYS && (field == TimeField.HOUR || field == TimeField.MINUTE))) {
            return Optional.empty();
        }
        return BoundFunction.of(new TimeExtraction(timeline, field), call.arguments().getFirst());
    }

    private static @Nullable TimeField fieldNamed(String function)
    {
        return switch (function) {
            case "year" -> TimeField.YEAR;
            case "quarter" -> TimeField.QUARTER;
            case "month" -> TimeField.MONTH;
            case "week", "week_of_year" -> TimeField.WEEK;
            case "day", "day_of_month" -> TimeField.DAY_OF_MONTH;
            case "day_of_week", "dow" -> TimeField.DAY_OF_WEEK;
            case "day_of_year", "doy" -> TimeField.DAY_OF_YEAR;
            case "hour" -> TimeField.HOUR;
            case "minute" -> TimeField.MINUTE;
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
            case QUARTER -> ofDay(ticks, DayFunction.QUARTER);
            case MONTH -> ofDay(ticks, DayFunction.MONTH);
            case WEEK -> ofDay(ticks, DayFunction.WEEK);
            case DAY_OF_MONTH -> ofDay(ticks, DayFunction.DAY_OF_MONTH);
            case DAY_OF_WEEK -> ofDay(ticks, DayFunction.DAY_OF_WEEK);
            case DAY_OF_YEAR -> ofDay(ticks, DayFunction.DAY_OF_YEAR);
            case HOUR -> ofTime(ticks, HOURS_PER_DAY, HOURS_PER_DAY);
            case MINUTE -> ofTime(ticks, HOURS_PER_DAY * MINUTES_PER_HOUR, MINUTES_PER_HOUR);
        };
        return new LongArray(results, null);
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
            case QUARTER -> between(1, 4);
            case MONTH -> between(1, 12);
            case WEEK -> between(1, 53);
            case DAY_OF_MONTH -> between(1, 31);
            case DAY_OF_WEEK -> between(1, 7);
            case DAY_OF_YEAR -> between(1, 366);
            case HOUR -> between(0, HOURS_PER_DAY - 1);
            case MINUTE -> between(0, MINUTES_PER_HOUR - 1);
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
