package io.qfc.format.bytes;

import com.google.errorprone.annotations.FormatMethod;
import org.jspecify.annotations.Nullable;

/// Stored bytes break the format's rules.
public final class CorruptDataException
        extends FormatException
{
    public CorruptDataException(String message, @Nullable Throwable cause)
    {
        super(message, cause);
    }

    @FormatMethod
    public static CorruptDataException corrupt(String format, Object... arguments)
    {
        return new CorruptDataException(format.formatted(arguments), null);
    }

    @Override
    public CorruptDataException in(String place)
    {
        return new CorruptDataException(messageIn(place), this);
    }
}
