package io.qfc.plugin.expression.function;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ZonedTimes;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.qfc.plugin.plan.ScanExpression;

import java.util.List;
import java.util.Optional;

import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_DAY;
import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_SECOND;

/// `date_add` with a constant unit. Days and longer units are added on the wall clock of a value's zone.
record TimeAddition(DataType resultType, Timeline timeline, CalendarUnit unit)
        implements ScanFunction
{
    private static final int AMOUNT = 0;
    private static final int TIME = 1;

    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        CalendarUnit unit = CalendarUnit.of(call, "date_add", 3).orElse(null);
        Timeline timeline = Timeline.of(call.storageType()).orElse(null);
        if (unit == null || timeline == null || (timeline == Timeline.DAYS && unit.isPartOfDay())) {
            return Optional.empty();
        }
        return BoundFunction.of(new TimeAddition(call.storageType(), timeline, unit), call.arguments().get(1), call.arguments().get(2));
    }

    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return Operands.hasBoundsOrNoValues(statistics(arguments));
    }

    @Override
    public ColumnArray apply(List<ColumnArray> arguments)
    {
        IntegerArray amounts = (IntegerArray) arguments.get(AMOUNT).flatten();
        FlatArray values = arguments.get(TIME).flatten();
        Times times = new Times(resultType, values);
        // A larger amount is in no row that counts, and would make the calendar fail.
        long maxAmount = 2 * Timeline.ORDINARY_MILLIS / unit.maxMillis();
        for (int row = 0; row < values.length(); row++) {
            long amount = Math.clamp(amounts.get(row), -maxAmount, maxAmount);
            times.millis[row] = unit.field(times.calendar(row)).add(times.millis[row], amount * unit.fieldSteps());
        }
        if (unit == CalendarUnit.MILLISECOND && resultType instanceof DataType.Timestamp timestamp) {
            times.round(timestamp.precision());
        }
        return times.toArray(resultType).withValidity(Bitmaps.intersect(amounts.validity(), values.validity()));
    }

    /// There are bounds only if the times and the results are all ordinary.
    @Override
    public ColumnStatistics statistics(List<ColumnStatistics> arguments)
    {
        ColumnStatistics counts = Operands.resultStatistics(arguments.get(AMOUNT), arguments.get(TIME), Statistic.exact(0L));
        Bounds amounts = Bounds.of(arguments.get(AMOUNT));
        Bounds times = Bounds.of(arguments.get(TIME));
        if (counts.isAllNull() || !amounts.allMatch((_, _) -> true) || !times.allMatch(timeline::areOrdinary)) {
            return counts;
        }
        long leastAmount = Timeline.ticks(amounts.min().boundValue().orElseThrow());
        long greatestAmount = Timeline.ticks(amounts.max().boundValue().orElseThrow());
        double first = timeline.millis(times.min().boundValue().orElseThrow()) + (double) leastAmount * (leastAmount < 0 ? unit.maxMillis() : unit.minMillis()) - slackMillis();
        double last = timeline.millis(times.max().boundValue().orElseThrow()) + (double) greatestAmount * (greatestAmount > 0 ? unit.maxMillis() : unit.minMillis()) + slackMillis();
        if (Math.abs(first) > Timeline.ORDINARY_MILLIS || Math.abs(last) > Timeline.ORDINARY_MILLIS) {
            return counts;
        }
        return counts.withBounds(Statistic.bound(Timeline.bound(resultType, (long) first)), Statistic.bound(Timeline.bound(resultType, (long) last)));
    }

    /// Rounding moves a result by less than a second, and a change of clocks has moved one by a whole day.
    private long slackMillis()
    {
        return timeline == Timeline.ZONED_MILLISECONDS && !unit.isPartOfDay() ? 2L * MILLISECONDS_PER_DAY : MILLISECONDS_PER_SECOND;
    }

    /// Adding a month takes 30 January at noon past 31 January at dawn, since both end on the last day of February.
    @Override
    public boolean keepsOrder(List<Scalar> least, List<Scalar> greatest)
    {
        boolean fixedLength = unit.minMillis() == unit.maxMillis();
        if (!least.get(AMOUNT).equals(greatest.get(AMOUNT)) || !(fixedLength || timeline == Timeline.DAYS) || !cannotFail(Operands.between(least, greatest))) {
            return false;
        }
        if (timeline != Timeline.ZONED_MILLISECONDS || unit.isPartOfDay()) {
            return true;
        }
        long shift = Timeline.ticks(least.get(AMOUNT)) * unit.maxMillis();
        int zone = ZonedTimes.zone(Timeline.ticks(least.get(TIME)));
        return Timeline.haveOneOffset(least.get(TIME), greatest.get(TIME))
                && Timeline.hasOneOffset(zone, timeline.millis(least.get(TIME)) + shift - slackMillis(), timeline.millis(greatest.get(TIME)) + shift + slackMillis());
    }
}
