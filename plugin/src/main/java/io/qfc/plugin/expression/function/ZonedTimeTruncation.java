package io.qfc.plugin.expression.function;

import io.qfc.format.array.FlatArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ZonedTimes;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.ScanExpression;
import org.joda.time.DateTimeField;
import org.joda.time.IllegalFieldValueException;
import org.joda.time.chrono.ISOChronology;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

import static io.trino.spi.type.DateTimeEncoding.unpackMillisUtc;
import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_DAY;

/// `date_trunc` of a timestamp, in its own zone.
record ZonedTimeTruncation(DataType resultType, CalendarUnit unit)
        implements UnaryFunction
{
    private static final Timeline TIMELINE = Timeline.ZONED_MILLISECONDS;

    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        if (!Timeline.of(call.storageType()).equals(Optional.of(TIMELINE))) {
            return Optional.empty();
        }
        return CalendarUnit.of(call, "date_trunc", 2).flatMap(unit -> BoundFunction.of(new ZonedTimeTruncation(call.storageType(), unit), call.arguments().getLast()));
    }

    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return TIMELINE.areWithin(arguments.getFirst(), ZonedTimes.MIN_MILLIS + maxMillisBack(), ZonedTimes.MAX_MILLIS - maxMillisForward());
    }

    @Override
    public OptionalLong resultSpacing()
    {
        return OptionalLong.of(unit.maxTicks(TIMELINE));
    }

    @Override
    public boolean keepsOrder(List<Scalar> least, List<Scalar> greatest)
    {
        return TIMELINE.areOrdinary(least.getFirst(), greatest.getFirst()) && Timeline.haveOneOffset(least.getFirst(), greatest.getFirst());
    }

    /// Statistics do not say which zones the values have, so the bounds allow for any.
    @Override
    public Bounds bounds(Bounds argument)
    {
        return argument.estimate(
                min -> Timeline.zonedBound(resultType, unpackMillisUtc(Timeline.ticks(min)) - maxMillisBack()),
                max -> Timeline.zonedBound(resultType, unpackMillisUtc(Timeline.ticks(max)) + maxMillisForward()));
    }

    private long maxMillisBack()
    {
        return unit.maxTicks(TIMELINE) + maxMillisForward();
    }

    /// A change of offset may stretch a day or move its start, and has been as large as a whole day.
    private long maxMillisForward()
    {
        return unit.isPartOfDay() ? 0 : MILLISECONDS_PER_DAY;
    }

    @Override
    public FlatArray compute(FlatArray values)
    {
        return Timeline.toArray(resultType, Timeline.mapZoned(values, packed ->
                ZonedTimes.packTimestamp(floor(Timeline.calendar(packed), unpackMillisUtc(packed)), ZonedTimes.zone(packed))));
    }

    private long floor(ISOChronology calendar, long millis)
    {
        DateTimeField field = unit.field(calendar);
        return unit == CalendarUnit.QUARTER ? startOfQuarter(field, millis) : field.roundFloor(millis);
    }

    private static long startOfQuarter(DateTimeField month, long millis)
    {
        int firstMonth = (month.get(millis) - 1) / 3 * 3 + 1;
        try {
            return month.roundFloor(month.set(millis, firstMonth));
        }
        catch (IllegalFieldValueException _) {
            // Clocks skipped this time of day as the first month ended, as Berlin's did on 30 April 1916. The engine
            // fails there with an internal error. A scan must not, since its filter may be about to drop the row.
            return month.roundFloor(month.set(month.roundFloor(millis), firstMonth));
        }
    }
}
