package io.qfc.format.segment;

import static com.google.common.base.Preconditions.checkArgument;

/// When neighbouring segments are fetched in one request.
///
/// @param maxGapBytes the most unwanted bytes between two segments that are worth reading to save a request
/// @param maxRequestBytes the size past which a request takes no more segments
public record Coalescing(int maxGapBytes, int maxRequestBytes)
{
    public static final Coalescing NONE = new Coalescing(0, 0);
    /// A system call costs about as much as copying a few pages, so only small segments are joined.
    public static final Coalescing DISK = new Coalescing(4 << 10, 128 << 10);
    /// A request's latency is worth about a megabyte of transfer.
    public static final Coalescing OBJECT_STORE = new Coalescing(1 << 20, 16 << 20);

    public Coalescing
    {
        checkArgument(maxGapBytes >= 0 && maxRequestBytes >= 0, "negative size");
    }

    boolean joins(long requestStart, long requestEnd, SegmentLocation next)
    {
        return next.offset() - requestEnd <= maxGapBytes && next.end() - requestStart <= maxRequestBytes;
    }
}
