package io.qfc.format.segment;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

/// How a writer stores segments.
///
/// @param alignment each segment starts at a multiple of this power of two, after zero padding; 1 is no padding
/// @param deduplicate whether identical segments are stored once
public record SegmentOptions(CodecPolicy data, CodecPolicy metadata, int alignment, boolean deduplicate)
{
    private static final int MAX_ALIGNMENT = 1 << 16;

    public SegmentOptions
    {
        requireNonNull(data, "data is null");
        requireNonNull(metadata, "metadata is null");
        checkArgument(alignment > 0 && alignment <= MAX_ALIGNMENT && Integer.bitCount(alignment) == 1, "alignment must be a power of two up to %s, but is %s", MAX_ALIGNMENT, alignment);
    }

    public SegmentOptions withCodecs(CodecPolicy newData, CodecPolicy newMetadata)
    {
        return new SegmentOptions(newData, newMetadata, alignment, deduplicate);
    }

    public SegmentOptions withAlignment(int newAlignment)
    {
        return new SegmentOptions(data, metadata, newAlignment, deduplicate);
    }

    public SegmentOptions withDeduplication(boolean enabled)
    {
        return new SegmentOptions(data, metadata, alignment, enabled);
    }
}
