package io.qfc.format.bytes;

import org.jspecify.annotations.Nullable;

/// Data is past one of the [Limit]s.
public final class LimitExceededException
        extends FormatException
{
    LimitExceededException(String message, @Nullable Throwable cause)
    {
        super(message, cause);
    }

    @Override
    public LimitExceededException in(String place)
    {
        return new LimitExceededException(messageIn(place), this);
    }
}
