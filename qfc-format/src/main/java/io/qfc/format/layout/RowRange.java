package io.qfc.format.layout;

import static com.google.common.base.Preconditions.checkArgument;

/// The rows from `start` up to, but not including, `end`.
public record RowRange(long start, long end)
{
    public RowRange
    {
        checkArgument(start >= 0 && end >= start, "invalid row range [%s, %s)", start, end);
    }

    public static RowRange of(long start, long length)
    {
        return new RowRange(start, start + length);
    }

    public long length()
    {
        return end - start;
    }

    /// The part of this range within `[origin, limit)`, counted from `origin`. They must overlap.
    RowRange within(long origin, long limit)
    {
        return new RowRange(Math.max(start, origin) - origin, Math.min(end, limit) - origin);
    }
}
