package io.qfc.plugin.foreign.text;

import java.util.Optional;
import java.util.OptionalInt;

/// What the user has said of text files. Whatever is absent is found from a sample.
///
/// @param quote empty for none
/// @param nullText an unquoted cell that stands for null
public record TextOptions(
        String encoding,
        Optional<String> separator,
        String quote,
        Optional<Boolean> header,
        OptionalInt skipLines,
        Optional<Boolean> decimalComma,
        Optional<String> dateFormat,
        Optional<String> nullText)
{
    public static final TextOptions DEFAULT = new TextOptions("UTF-8", Optional.empty(), "\"", Optional.empty(), OptionalInt.empty(), Optional.empty(), Optional.empty(), Optional.empty());
}
