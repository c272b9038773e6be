package io.qfc.format.segment;

import io.airlift.slice.Slice;

import java.util.BitSet;

/// Gives the bytes of segments by id. It is used by one thread; a map's `get` is a valid source.
@FunctionalInterface
public interface SegmentSource
{
    /// The segment as it was written, verified and decompressed. Nobody may change the bytes.
    ///
    /// @throws UncheckedIOException if storage fails
    Slice read(int id);

    /// Announces the segments that are likely to be read next, in place of any announced before,
    /// so that neighbours can be fetched together.
    default void expect(BitSet ids) {}

    /// Memory held for announced segments.
    default long retainedBytes()
    {
        return 0;
    }
}
