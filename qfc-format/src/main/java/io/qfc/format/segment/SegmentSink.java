package io.qfc.format.segment;

import io.airlift.slice.Slice;

/// Takes segments and gives them ids. It is used by one thread.
@FunctionalInterface
public interface SegmentSink
{
    /// Stores `bytes`, which the caller must not change afterwards, and returns their id.
    ///
    /// @throws UncheckedIOException if storage fails
    int write(Slice bytes, Content content);

    /// A sink into the same storage for segments that are read together and so should lie together.
    default SegmentSink newLane()
    {
        return this;
    }

    enum Content
    {
        DATA,
        /// Describes data, as a zone map does.
        METADATA,
    }
}
