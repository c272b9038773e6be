package io.qfc.plugin.foreign.value;

import java.util.Optional;

/// How a column's values are written as text.
///
/// @param doubtfulSeparators those of `.` and `,` of which the sample has not shown whether they separate decimals or thousands
/// @param datePattern is tried before ISO 8601
/// @param declared whether the user chose the type. If not, a value is refused that the type would hold only in part, as an
///         integer holds `007`.
public record Spelling(boolean decimalComma, String doubtfulSeparators, Optional<String> datePattern, boolean declared)
{
    public static final Spelling STANDARD = ofDates(Optional.empty(), false);
    public static final Spelling DECLARED = ofDates(Optional.empty(), true);

    /// Numbers have a decimal point.
    public static Spelling ofDates(Optional<String> datePattern, boolean declared)
    {
        return new Spelling(false, "", datePattern, declared);
    }
}
