package io.qfc.format.segment;

/// Locates a file's segments, whose ids count from zero. Immutable and thread-safe.
public interface SegmentMap
{
    int size();

    /// A location within the file and within [Limit#CHUNK_BYTES].
    ///
    /// @throws FormatException if there is no such segment or its entry is invalid
    SegmentLocation location(int id);
}
