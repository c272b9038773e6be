package io.qfc.plugin.expression.function;

import com.google.common.math.LongMath;
import io.qfc.format.array.FlatArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.ScanExpression;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/// `date_trunc` of dates and of timestamps without a zone.
record TimeTruncation(DataType argumentType, Timeline timeline, CalendarUnit unit)
        implements MonotonicFunction
{
    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        CalendarUnit unit = CalendarUnit.of(call, "date_trunc", 2).orElse(null);
        Timeline timeline = Timeline.of(call.storageType()).orElse(null);
        if (unit == null || timeline == null || timeline == Timeline.ZONED_MILLISECONDS || (timeline == Timeline.DAYS && unit.isPartOfDay())) {
            return Optional.empty();
        }
        return BoundFunction.of(new TimeTruncation(call.storageType(), timeline, unit), call.arguments().getLast());
    }

    @Override
    public DataType resultType()
    {
        return argumentType;
    }

    /// The unit that holds the type's first value may start before it.
    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return timeline.areWithin(arguments.getFirst(), firstTick() + unit.maxTicks(timeline), Long.MAX_VALUE);
    }

    /// The engine refuses a date before the first only when it has to return one. In a comparison it lets the date
    /// wrap around to the far future, so the scan's answer is the better one.
    @Override
    public boolean isSafeToCompare(List<ColumnStatistics> arguments)
    {
        return timeline == Timeline.DAYS || cannotFail(arguments);
    }

    private long firstTick()
    {
        return timeline == Timeline.DAYS ? Integer.MIN_VALUE : Long.MIN_VALUE;
    }

    @Override
    public OptionalLong resultSpacing()
    {
        return OptionalLong.of(unit.maxTicks(timeline));
    }

    /// A start before the type's first value does not wrap around, so that the function keeps order on any slot.
    @Override
    public FlatArray compute(FlatArray values)
    {
        long[] ticks = Timeline.ticks(values);
        return Timeline.toArray(argumentType, unit.isPartOfDay() ? truncateWithinDay(ticks) : truncateToDays(ticks));
    }

    private long[] truncateWithinDay(long[] ticks)
    {
        long length = unit.maxTicks(timeline);
        long[] starts = new long[ticks.length];
        for (int row = 0; row < ticks.length; row++) {
            starts[row] = LongMath.saturatedSubtract(ticks[row], Math.floorMod(ticks[row], length));
        }
        return starts;
    }

    private long[] truncateToDays(long[] ticks)
    {
        long[] starts = timeline.days(ticks);
        unit.firstDay().ifPresent(firstDay -> firstDay.applyInPlace(starts));
        long ticksPerDay = timeline.ticksPerDay();
        long leastDay = firstTick() / ticksPerDay;
        for (int row = 0; row < starts.length; row++) {
            starts[row] = Math.max(starts[row], leastDay) * ticksPerDay;
        }
        return starts;
    }
}
