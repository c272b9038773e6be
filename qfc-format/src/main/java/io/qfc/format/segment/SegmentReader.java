package io.qfc.format.segment;

import io.airlift.slice.Slice;
import io.qfc.format.bytes.FormatException;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.UncheckedIOException;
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
        List<Map.Entry<Integer, SegmentLocation>> missing = ids.stream()
                .filter(id -> !cache.contains(id))
                .mapToObj(id -> Map.entry(id, segments.location(id)))
                .sorted(Comparator.comparingLong(entry -> entry.getValue().offset()))
                .toList();
        Request request = null;
        for (Map.Entry<Integer, SegmentLocation> entry : missing) {
            SegmentLocation location = entry.getValue();
            if (request == null || !source.coalescing().joins(request.start, request.end, location)) {
                request = new Request(location.offset());
            }
            request.add(location);
            announced.put(entry.getKey(), request);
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
