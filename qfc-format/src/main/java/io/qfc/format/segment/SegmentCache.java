package io.qfc.format.segment;

import io.airlift.slice.Slice;

import java.util.function.Supplier;

/// Keeps one file's verified, decompressed segments between scans. Thread-safe.
public interface SegmentCache
{
    SegmentCache NONE = new SegmentCache()
    {
        @Override
        public boolean contains(int id)
        {
            return false;
        }

        @Override
        public Slice get(int id, Supplier<Slice> loader)
        {
            return loader.get();
        }
    };

    boolean contains(int id);

    /// The cached segment, or else the loader's, which it may keep.
    Slice get(int id, Supplier<Slice> loader);
}
