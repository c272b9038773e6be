package io.qfc.plugin.expression.function;

import com.google.common.base.Suppliers;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

import static java.lang.Math.toIntExact;

/// A function of a day of the ISO calendar. The days that data usually has are looked up in a table.
enum DayFunction
{
    START_OF_WEEK(date -> date.with(DayOfWeek.MONDAY).toEpochDay()),
    START_OF_MONTH(date -> date.withDayOfMonth(1).toEpochDay()),
    START_OF_QUARTER(date -> date.with(IsoFields.DAY_OF_QUARTER, 1).toEpochDay()),
    START_OF_YEAR(date -> date.withDayOfYear(1).toEpochDay()),
    YEAR(LocalDate::getYear),
    YEAR_OF_WEEK(date -> date.get(IsoFields.WEEK_BASED_YEAR)),
    QUARTER(date -> date.get(IsoFields.QUARTER_OF_YEAR)),
    MONTH(LocalDate::getMonthValue),
    WEEK(date -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR)),
    DAY_OF_MONTH(LocalDate::getDayOfMonth),
    DAY_OF_WEEK(date -> date.getDayOfWeek().getValue()),
    DAY_OF_YEAR(LocalDate::getDayOfYear);

    /// From 1970 to 2059.
    private static final int TABLE_DAYS = 1 << 15;

    @SuppressWarnings("ImmutableEnumChecker") // a pure function
    private final ToLongFunction<LocalDate> function;
    @SuppressWarnings("ImmutableEnumChecker") // computed once
    private final Supplier<int[]> table = Suppliers.memoize(() -> IntStream.range(0, TABLE_DAYS).map(day -> toIntExact(compute(day))).toArray());

    DayFunction(ToLongFunction<LocalDate> function)
    {
        this.function = function;
    }

    long compute(long day)
    {
        return function.applyAsLong(LocalDate.ofEpochDay(day));
    }

    /// Replaces each day since 1970 with its result, and returns the same array.
    long[] applyInPlace(long[] days)
    {
        int[] results = table.get();
        for (int row = 0; row < days.length; row++) {
            long day = days[row];
            days[row] = day >= 0 && day < TABLE_DAYS ? results[(int) day] : compute(day);
        }
        return days;
    }
}
