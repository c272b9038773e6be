package io.qfc.format.bytes;

import org.jspecify.annotations.Nullable;

/// Data that the format cannot read or hold. The message starts with the cause alone and
/// gains its place (segment, column, file) on the way up.
public abstract sealed class FormatException
        extends RuntimeException
        permits CorruptDataException,
                LimitExceededException,
                UnsupportedFormatException
{
    FormatException(String message, @Nullable Throwable cause)
    {
        super(message, cause);
    }

    /// The same fault, with `place` in front of the message.
    public abstract FormatException in(String place);

    final String messageIn(String place)
    {
        return place + ": " + getMessage();
    }
}
