package io.qfc.format.bytes;

import org.jspecify.annotations.Nullable;

/// Stored bytes are intact but use something that this version does not know, or values are to be
/// written in a version of the format that has no place for them.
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

    public static UnsupportedFormatException cannotHold(int version, String what)
    {
        return new UnsupportedFormatException("format version %s cannot hold %s".formatted(version, what), null);
    }

    @Override
    public UnsupportedFormatException in(String place)
    {
        return new UnsupportedFormatException(messageIn(place), this);
    }
}
