package io.qfc.plugin.foreign.value;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.trino.spi.type.Type;

/// A value cannot be read. Its reader knows where the value is, and adds that to the message.
public final class BadValueException
        extends RuntimeException
{
    private static final int MAX_SHOWN_CHARS = 60;

    public BadValueException(String message)
    {
        super(message);
    }

    static BadValueException doesNotFit(String text, Type type)
    {
        return new BadValueException("%s does not fit the type %s. Give the column another type with the argument columns".formatted(show(text), type.getDisplayName()));
    }

    /// A file's text as a message may show it: quoted, short, and without control characters.
    public static String show(String text)
    {
        return "'" + CharMatcher.javaIsoControl().replaceFrom(Ascii.truncate(text, MAX_SHOWN_CHARS, "..."), '?') + "'";
    }
}
