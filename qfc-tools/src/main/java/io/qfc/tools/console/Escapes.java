package io.qfc.tools.console;

import com.google.common.base.CharMatcher;

/// Keeps text from files from driving a terminal, by writing control characters as JSON would.
public final class Escapes
{
    private static final CharMatcher CONTROL = CharMatcher.javaIsoControl();
    private static final CharMatcher CONTROL_BUT_LAYOUT = CONTROL.and(CharMatcher.noneOf("\t\n\r"));

    private Escapes() {}

    /// For text that is to take one line.
    public static String line(String text)
    {
        return escape(text, CONTROL);
    }

    /// Leaves tabs and line breaks as they are.
    public static String lines(String text)
    {
        return escape(text, CONTROL_BUT_LAYOUT);
    }

    private static String escape(String text, CharMatcher unsafe)
    {
        if (unsafe.matchesNoneOf(text)) {
            return text;
        }
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            escaped.append(unsafe.matches(next) ? "\\u%04x".formatted((int) next) : next);
        }
        return escaped.toString();
    }
}
