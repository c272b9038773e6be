package io.qfc.plugin.planning;

import com.google.common.base.CharMatcher;

import java.util.List;
import java.util.Optional;

/// Reads from a pattern of `date_format` or `format_datetime` how much of a time it can show.
final class TimePatterns
{
    /// The finest first. A letter that is only quoted text makes the unit finer than it need be, which is safe.
    private static final List<Unit> UNITS = List.of(
            new Unit(Optional.empty(), "f", "SzZ"),
            new Unit(Optional.of("second"), "rSsT", "s"),
            new Unit(Optional.of("minute"), "i", "m"),
            new Unit(Optional.of("hour"), "HhIklp", "HhKka"),
            new Unit(Optional.of("day"), "adejvWx", "DdEewx"),
            new Unit(Optional.of("month"), "bcMm", "M"));

    private record Unit(Optional<String> name, String dateFormatLetters, String formatDatetimeLetters) {}

    private TimePatterns() {}

    /// A unit of `date_trunc`, on the wall clock, that changes nothing in the text. Empty if the pattern shows fractions of a second or a zone.
    static Optional<String> finestUnit(String function, String pattern)
    {
        for (Unit unit : UNITS) {
            boolean isShown = function.equals("date_format")
                    ? unit.dateFormatLetters().chars().anyMatch(letter -> pattern.contains("%" + (char) letter))
                    : CharMatcher.anyOf(unit.formatDatetimeLetters()).matchesAnyOf(pattern);
            if (isShown) {
                return unit.name();
            }
        }
        return Optional.of("year");
    }
}
