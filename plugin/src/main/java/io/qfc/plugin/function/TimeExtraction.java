package io.qfc.plugin.function;

import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.expression.ScalarFunction;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.Statistic;
import io.qfc.plugin.handle.Term;
import io.qfc.plugin.type.TypeMapping;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

import static io.trino.spi.type.DateTimeEncoding.unpackMillisUtc;
import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_DAY;

/// `year`, `month`, `hour` and the other fields of dates and timestamps.
final class TimeExtraction
        implements FunctionFamily
{
    private static final int HOURS_PER_DAY = 24;
    private static final int MINUTES_PER_HOUR = 60;
    private static final DataType RESULT = DataType.Primitive.INT64;

    @Override
    public Optional<BoundFunction> bind(Term.Call call)
    {
        if (call.arguments().size() != 1) {
            return Optional.empty();
        }
        Term value = call.arguments().getFirst();
        DataType type = TypeMapping.toStorageType(value.type());
        return Timeline.of(type)
                .map(timeline -> function(call.function(), type, timeline))
                .map(function -> BoundFunction.unary(function, value));
    }

    private static @Nullable ScalarFunction function(String name, DataType type, Timeline timeline)
    {
        return switch (name) {
            case "year" -> year(type, timeline);
            case "quarter" -> cyclic(ofDay(timeline, DayFunction.QUARTER), 1, 4);
            case "month" -> cyclic(ofDay(timeline, DayFunction.MONTH), 1, 12);
            case "week", "week_of_year" -> cyclic(ofDay(timeline, DayFunction.WEEK), 1, 53);
            case "day", "day_of_month" -> cyclic(ofDay(timeline, DayFunction.DAY_OF_MONTH), 1, 31);
            case "day_of_week", "dow" -> cyclic(ofDay(timeline, DayFunction.DAY_OF_WEEK), 1, 7);
            case "day_of_year", "doy" -> cyclic(ofDay(timeline, DayFunction.DAY_OF_YEAR), 1, 366);
            case "hour" -> timeline == Timeline.DAYS ? null : ofTime(timeline, HOURS_PER_DAY, HOURS_PER_DAY);
            case "minute" -> timeline == Timeline.DAYS ? null : ofTime(timeline, HOURS_PER_DAY * MINUTES_PER_HOUR, MINUTES_PER_HOUR);
            default -> null;
        };
    }

    private static ScalarFunction year(DataType type, Timeline timeline)
    {
        UnaryOperator<FlatArray> kernel = ofDay(timeline, DayFunction.YEAR);
        if (timeline != Timeline.ZONED_MILLISECONDS) {
            return UnaryFunction.ascending(type, RESULT, kernel);
        }
        // No zone is a whole day from UTC
        BiFunction<Scalar, Integer, Scalar> yearNear = (value, days) -> Scalar.of(DayFunction.YEAR.compute(Math.floorDiv(unpackMillisUtc(Timeline.ticks(value)), MILLISECONDS_PER_DAY) + days));
        return new UnaryFunction(RESULT, kernel, (min, max) -> List.of(min.asBound().map(value -> yearNear.apply(value, -1)), max.asBound().map(value -> yearNear.apply(value, 1))));
    }

    private static UnaryOperator<FlatArray> ofDay(Timeline timeline, DayFunction function)
    {
        return values -> new LongArray(function.applyInPlace(timeline.days(timeline.localTicks(values))), null);
    }

    /// A field that counts `unitsPerDay` units in a day, and starts over after `period` of them.
    private static ScalarFunction ofTime(Timeline timeline, int unitsPerDay, int period)
    {
        long ticksPerUnit = timeline.ticksPerDay() / unitsPerDay;
        return cyclic(values -> {
            long[] ticks = timeline.localTicks(values);
            long[] fields = new long[ticks.length];
            for (int row = 0; row < ticks.length; row++) {
                fields[row] = Math.floorMod(Math.floorDiv(ticks[row], ticksPerUnit), period);
            }
            return new LongArray(fields, null);
        }, 0, period - 1);
    }

    private static ScalarFunction cyclic(UnaryOperator<FlatArray> kernel, long first, long last)
    {
        return new UnaryFunction(RESULT, kernel, (_, _) -> List.of(Statistic.bound(Scalar.of(first)), Statistic.bound(Scalar.of(last))));
    }
}
