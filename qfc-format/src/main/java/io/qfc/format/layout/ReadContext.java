package io.qfc.format.layout;

import io.airlift.slice.Slice;
import io.qfc.format.encoding.EncodingRegistry;
import io.qfc.format.schema.DataType;
import io.qfc.format.segment.SegmentSource;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

import static java.util.Objects.requireNonNull;

/// What the readers of one range scan have in common, used by one thread. It holds whatever they
/// make of segments, and lets go when the scan moves on, so readers need no clean-up of their own.
public final class ReadContext
{
    private final LayoutRegistry layouts;
    private final EncodingRegistry encodings;
    private final SharedValues shared;
    private final SegmentSource segments;
    private final List<Held<?>> loaded = new ArrayList<>();
    /// So many of the first loaded values have been measured, at [#measuredBytes] in all.
    private int measured;
    private long measuredBytes;

    public ReadContext(LayoutRegistry layouts, EncodingRegistry encodings, SharedValues shared, SegmentSource segments)
    {
        this.layouts = requireNonNull(layouts, "layouts is null");
        this.encodings = requireNonNull(encodings, "encodings is null");
        this.shared = requireNonNull(shared, "shared is null");
        this.segments = requireNonNull(segments, "segments is null");
    }

    public LayoutReader open(Layout layout, DataType type)
    {
        return layouts.kindOf(layout).open(layout, type, this);
    }

    public LayoutRegistry layouts()
    {
        return layouts;
    }

    public EncodingRegistry encodings()
    {
        return encodings;
    }

    SharedValues shared()
    {
        return shared;
    }

    public Slice segment(int id)
    {
        return segments.read(id);
    }

    /// A value that is loaded on first use and kept for as long as the scan needs segment `segmentId`.
    public <T> Supplier<T> hold(int segmentId, Supplier<T> loader, ToLongFunction<T> size)
    {
        return new Held<>(segmentId, loader, size);
    }

    /// Lets go of all that was made of other segments than these.
    public void retainOnly(BitSet segmentIds)
    {
        loaded.removeIf(held -> held.releaseUnless(segmentIds));
        measured = 0;
        measuredBytes = 0;
    }

    /// Tells the source which segments are about to be used.
    public void expect(BitSet segmentIds)
    {
        BitSet missing = (BitSet) segmentIds.clone();
        loaded.forEach(held -> missing.clear(held.segmentId));
        segments.expect(missing);
    }

    /// It is asked for after every batch. Values grow mostly when they are first used, so they are not measured each time.
    public long retainedBytes()
    {
        for (; measured < loaded.size(); measured++) {
            measuredBytes += loaded.get(measured).retainedBytes();
        }
        return segments.retainedBytes() + measuredBytes;
    }

    private final class Held<T>
            implements Supplier<T>
    {
        private final int segmentId;
        private final Supplier<T> loader;
        private final ToLongFunction<T> size;
        private @Nullable T value;

        Held(int segmentId, Supplier<T> loader, ToLongFunction<T> size)
        {
            this.segmentId = segmentId;
            this.loader = loader;
            this.size = size;
        }

        @Override
        public T get()
        {
            if (value == null) {
                value = loader.get();
                loaded.add(this);
            }
            return value;
        }

        boolean releaseUnless(BitSet needed)
        {
            if (!needed.get(segmentId)) {
                value = null;
            }
            return value == null;
        }

        long retainedBytes()
        {
            return value == null ? 0 : size.applyAsLong(value);
        }
    }
}
