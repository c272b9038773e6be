package io.qfc.format.file;

import io.qfc.format.encoding.EncodingGoal;
import io.qfc.format.segment.Codec;
import io.qfc.format.segment.CodecPolicy;
import io.qfc.format.segment.SegmentOptions;

/// How a file weighs size against the cost of reading it. Lightweight encodings apply in every case.
public enum Compression
{
    /// Encodings that decode fast, and zstd only where it halves a segment.
    FAST,
    /// The smallest encodings, and zstd wherever it helps.
    SMALL,
    /// Like [#FAST], with no general-purpose codec at all.
    NONE;

    EncodingGoal goal()
    {
        return this == SMALL ? EncodingGoal.SMALL : EncodingGoal.FAST;
    }

    /// The preset's way of storing segments: unpadded, and not deduplicated.
    public SegmentOptions segmentOptions()
    {
        CodecPolicy data = switch (this) {
            case FAST -> new CodecPolicy(Codec.ZSTD, 1, 0.5);
            case SMALL -> new CodecPolicy(Codec.ZSTD, 6, 0.02);
            case NONE -> CodecPolicy.NONE;
        };
        return new SegmentOptions(data, this == NONE ? CodecPolicy.NONE : new CodecPolicy(Codec.ZSTD, 3, 0.1), 1, false);
    }
}
