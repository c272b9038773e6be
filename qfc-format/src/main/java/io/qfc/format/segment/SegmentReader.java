package io.qfc.format.segment;

import io.airlift.slice.Slice;
import io.qfc.format.bytes.FormatException;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import static java.lang.Math.toIntExact;
import static java.util.Objects.requireNonNull;

/// Reads a file's segments for one scan. Announced segments are grouped into requests, and a
/// request is made when the first of its segments is read, so a group that nobody reads costs nothing.
public final class SegmentReader
        implements SegmentSource
{
    private static final Comparator<Missing> IN_FILE_ORDER = Comparator.comparingLong(segment -> segment.location().offset());

    private final ByteSource source;
    private final SegmentMap segments;
    private final SegmentCache cache;
    private final Map<Integer, Request> announced = new HashMap<>();
    private long bufferedBytes;

    public SegmentReader(ByteSource source, SegmentMap segments, SegmentCache cache)
    {
        this.source = requireNonNull(source, "source is null");
        this.segments = requireNonNull(segments, "segments is null");
        this.cache = requireNonNull(cache, "cache is null");
    }

    @Override
    public void expect(BitSet ids)
    {
        announced.clear();
        bufferedBytes = 0;
        List<Missing> missing = new ArrayList<>();
        for (int id = ids.nextSetBit(0); id >= 0; id = ids.nextSetBit(id + 1)) {
            if (!cache.contains(id)) {
                missing.add(new Missing(id, segments.location(id)));
            }
        }
        missing.sort(IN_FILE_ORDER);
        Request request = null;
        for (Missing segment : missing) {
            SegmentLocation location = segment.location();
            if (request == null || !source.coalescing().joins(request.start, request.end, location)) {
                request = new Request(location.offset());
            }
            request.add(location);
            announced.put(segment.id(), request);
        }
    }

    @Override
    public Slice read(int id)
    {
        return cache.get(id, () -> {
            SegmentLocation location = segments.location(id);
            Request request = announced.remove(id);
            try {
                return location.decode(request == null ? source.read(location.offset(), location.length()) : request.take(location));
            }
            catch (FormatException e) {
                throw e.in("segment " + id);
            }
            catch (IOException e) {
                throw new UncheckedIOException("Cannot read segment %s of %s: %s".formatted(id, source.name(), e.getMessage()), e);
            }
        });
    }

    @Override
    public long retainedBytes()
    {
        return bufferedBytes;
    }

    private record Missing(int id, SegmentLocation location) {}

    private final class Request
    {
        private final long start;
        private long end;
        private int unread;
        private @Nullable Slice buffer;

        Request(long start)
        {
            this.start = start;
            this.end = start;
        }

        void add(SegmentLocation location)
        {
            end = Math.max(end, location.end());
            unread++;
        }

        Slice take(SegmentLocation location)
                throws IOException
        {
            if (buffer == null) {
                buffer = source.read(start, toIntExact(end - start));
                bufferedBytes += buffer.length();
            }
            unread--;
            if (unread == 0) {
                bufferedBytes -= buffer.length();
            }
            // Whoever keeps a segment must not keep much else, nor a cache anything else
            int offset = toIntExact(location.offset() - start);
            boolean shares = location.length() == buffer.length() || (cache == SegmentCache.NONE && buffer.length() <= Coalescing.DISK.maxRequestBytes());
            return shares ? buffer.slice(offset, location.length()) : buffer.copy(offset, location.length());
        }
    }
}
