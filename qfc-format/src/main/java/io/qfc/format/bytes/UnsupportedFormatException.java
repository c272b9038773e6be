package io.qfc.format.bytes;

import org.jspecify.annotations.Nullable;

/// Stored bytes are intact but use something that this version does not know.
public final class UnsupportedFormatException
        extends FormatException
{
    private UnsupportedFormatException(String message, @Nullable Throwable cause)
    {
        super(message, cause);
    }

    /// @param what the kind of thing, such as `encoding`
    public static UnsupportedFormatException unknown(String what, Object id)
    {
        return new UnsupportedFormatException("unknown %s %s; it was written by a newer version or with an extension".formatted(what, id), null);
    }

    @Override
    public UnsupportedFormatException in(String place)
    {
        return new UnsupportedFormatException(messageIn(place), this);
    }
}
