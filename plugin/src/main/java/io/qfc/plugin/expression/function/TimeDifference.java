package io.qfc.plugin.expression.function;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ZonedTimes;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.qfc.plugin.plan.ScanExpression;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/// `date_diff` with a constant unit: the whole units from the first time to the second.
record TimeDifference(DataType argumentType, Timeline timeline, CalendarUnit unit)
        implements ScanFunction
{
    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        CalendarUnit unit = CalendarUnit.of(call, "date_diff", 3).orElse(null);
        Timeline timeline = unit == null ? null : Timeline.of(call.storageType(1)).orElse(null);
        if (unit == null || timeline == null || !call.storageType(1).equals(call.storageType(2)) || (timeline == Timeline.DAYS && unit.isPartOfDay())) {
            return Optional.empty();
        }
        return BoundFunction.of(new TimeDifference(call.storageType(1), timeline, unit), call.arguments().get(1), call.arguments().get(2));
    }

    @Override
    public DataType resultType()
    {
        return DataType.Primitive.INT64;
    }

    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return Operands.hasBoundsOrNoValues(statistics(arguments));
    }

    @Override
    public ColumnArray apply(List<ColumnArray> arguments)
    {
        FlatArray first = arguments.getFirst().flatten();
        FlatArray last = arguments.getLast().flatten();
        Times starts = new Times(argumentType, first);
        Times ends = new Times(argumentType, last);
        if (argumentType.physicalType() == PhysicalType.WIDE) {
            // The engine counts on the calendar of the start's zone only up to three digits, and beyond them on that of UTC.
            Arrays.fill(starts.zones, ZonedTimes.UTC);
        }
        long[] differences = new long[first.length()];
        for (int row = 0; row < differences.length; row++) {
            differences[row] = unit.field(starts.calendar(row)).getDifferenceAsLong(ends.millis[row], starts.millis[row]) / unit.fieldSteps();
        }
        return new LongArray(differences, Bitmaps.intersect(first.validity(), last.validity()));
    }

    @Override
    public ColumnStatistics statistics(List<ColumnStatistics> arguments)
    {
        ColumnStatistics starts = arguments.getFirst();
        ColumnStatistics ends = arguments.getLast();
        ColumnStatistics counts = Operands.resultStatistics(starts, ends, Statistic.exact(0L));
        if (counts.isAllNull() || !timeline.areOrdinary(starts) || !timeline.areOrdinary(ends)) {
            return counts;
        }
        long shortest = millis(ends.min()) - millis(starts.max());
        long longest = millis(ends.max()) - millis(starts.min());
        // The ends of months and changes of clocks may each cost or add a unit.
        long least = shortest / (shortest < 0 ? unit.minMillis() : unit.maxMillis()) - 2;
        long greatest = longest / (longest > 0 ? unit.minMillis() : unit.maxMillis()) + 2;
        return counts.withBounds(Statistic.bound(Scalar.of(least)), Statistic.bound(Scalar.of(greatest)));
    }

    private long millis(Statistic<Scalar> bound)
    {
        return timeline.millis(bound.boundValue().orElseThrow());
    }
}
