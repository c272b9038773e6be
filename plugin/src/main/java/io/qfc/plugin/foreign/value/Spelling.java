package io.qfc.plugin.foreign.value;

import java.util.Optional;

/// How a column's values are written as text.
///
/// @param datePattern is tried before ISO 8601
/// @param declared whether the user chose the type. If not, a value is refused that the type would hold only in part, as an
///         integer holds `007`.
public record Spelling(boolean decimalComma, Optional<String> datePattern, boolean declared)
{
    public static final Spelling STANDARD = new Spelling(false, Optional.empty(), false);
    public static final Spelling DECLARED = new Spelling(false, Optional.empty(), true);
}
