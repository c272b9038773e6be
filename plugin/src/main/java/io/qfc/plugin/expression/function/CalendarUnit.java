package io.qfc.plugin.expression.function;

import com.google.common.base.Ascii;
import io.qfc.plugin.plan.ScanExpression;
import org.joda.time.DateTimeField;
import org.joda.time.chrono.ISOChronology;

import java.util.Arrays;
import java.util.Optional;

import static io.trino.spi.type.Timestamps.MICROSECONDS_PER_MILLISECOND;
import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_DAY;
import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_HOUR;
import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_MINUTE;
import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_SECOND;

/// A unit of `date_trunc`, `date_add` and `date_diff`.
enum CalendarUnit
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

    CalendarUnit(long maxMillis)
    {
        this.maxMillis = maxMillis;
    }

    /// The unit, if this is a call of `function` whose first argument is a constant one.
    static Optional<CalendarUnit> of(ScanExpression.Call call, String function, int argumentCount)
    {
        if (!call.matches(function, argumentCount)) {
            return Optional.empty();
        }
        return call.constantText(0).flatMap(name -> Arrays.stream(values()).filter(unit -> Ascii.equalsIgnoreCase(unit.name(), name)).findFirst());
    }

    /// The greatest length of the unit, where no clock changes.
    long maxTicks(Timeline timeline)
    {
        return switch (timeline) {
            case DAYS -> maxMillis / MILLISECONDS_PER_DAY;
            case MICROSECONDS -> maxMillis * MICROSECONDS_PER_MILLISECOND;
            case ZONED_MILLISECONDS -> maxMillis;
        };
    }

    long maxMillis()
    {
        return maxMillis;
    }

    /// The calendar's field that counts this unit, or for a quarter, that counts months.
    DateTimeField field(ISOChronology calendar)
    {
        return switch (this) {
            case MILLISECOND -> calendar.millisOfSecond();
            case SECOND -> calendar.secondOfMinute();
            case MINUTE -> calendar.minuteOfHour();
            case HOUR -> calendar.hourOfDay();
            case DAY -> calendar.dayOfMonth();
            case WEEK -> calendar.weekOfWeekyear();
            case MONTH, QUARTER -> calendar.monthOfYear();
            case YEAR -> calendar.year();
        };
    }

    /// How many of its [#field] make one unit.
    int fieldSteps()
    {
        return this == QUARTER ? 3 : 1;
    }

    /// The least length of the unit, where no clock changes.
    long minMillis()
    {
        return switch (this) {
            case MONTH, QUARTER, YEAR -> maxMillis * 28 / 31;
            default -> maxMillis;
        };
    }

    boolean isPartOfDay()
    {
        return maxMillis < MILLISECONDS_PER_DAY;
    }

    /// For a unit longer than a day, the day on which it starts.
    Optional<DayFunction> firstDay()
    {
        return Optional.ofNullable(switch (this) {
            case WEEK -> DayFunction.START_OF_WEEK;
            case MONTH -> DayFunction.START_OF_MONTH;
            case QUARTER -> DayFunction.START_OF_QUARTER;
            case YEAR -> DayFunction.START_OF_YEAR;
            case MILLISECOND, SECOND, MINUTE, HOUR, DAY -> null;
        });
    }
}
