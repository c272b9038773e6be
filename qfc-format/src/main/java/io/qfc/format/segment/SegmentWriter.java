package io.qfc.format.segment;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import io.airlift.slice.Slice;
import io.qfc.format.bytes.Checksums;
import io.qfc.format.bytes.Limit;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;

import static java.util.Objects.requireNonNull;

/// Writes segments to a stream, with no framing between them.
///
/// Segments are held back for a while and then written lane by lane, so that a column's chunks lie
/// together and one request fetches several. Metadata comes last in each such stretch.
public final class SegmentWriter
        implements SegmentSink
{
    private static final long MAX_PENDING_BYTES = 16 << 20;
    private static final int METADATA_LANE = Integer.MAX_VALUE;
    private static final int BOOKKEEPING_BYTES_PER_SEGMENT = 128;

    private final OutputStream output;
    private final SegmentOptions options;
    private final List<Pending> pending = new ArrayList<>();
    private final Map<Integer, SegmentLocation> written = new TreeMap<>();
    private final Map<HashCode, Integer> idsByDigest = new HashMap<>();
    private long position;
    private long pendingBytes;
    private int laneCount;

    /// @param position the file offset that `output` has reached
    public SegmentWriter(OutputStream output, long position, SegmentOptions options)
    {
        this.output = requireNonNull(output, "output is null");
        this.position = position;
        this.options = requireNonNull(options, "options is null");
    }

    @Override
    public int write(Slice bytes, Content content)
    {
        return write(0, bytes, content);
    }

    @Override
    public SegmentSink newLane()
    {
        laneCount++;
        int lane = laneCount;
        return new SegmentSink()
        {
            @Override
            public int write(Slice bytes, Content content)
            {
                return SegmentWriter.this.write(lane, bytes, content);
            }

            @Override
            public SegmentSink newLane()
            {
                return SegmentWriter.this.newLane();
            }
        };
    }

    private int write(int lane, Slice bytes, Content content)
    {
        Limit.CHUNK_BYTES.check(bytes.length());
        int id = segmentCount();
        if (options.deduplicate()) {
            Integer twin = idsByDigest.putIfAbsent(Hashing.sha256().hashBytes(bytes.byteArray(), bytes.byteArrayOffset(), bytes.length()), id);
            if (twin != null) {
                return twin;
            }
        }
        boolean data = content == Content.DATA;
        CodecPolicy.Stored stored = (data ? options.data() : options.metadata()).apply(bytes);
        pending.add(new Pending(id, data ? lane : METADATA_LANE, stored.codec(), stored.bytes().isCompact() ? stored.bytes() : stored.bytes().copy(), bytes.length()));
        pendingBytes += stored.bytes().length();
        if (pendingBytes > MAX_PENDING_BYTES) {
            flush();
        }
        return id;
    }

    private void flush()
    {
        pending.sort(Comparator.comparingInt(Pending::lane));
        try {
            for (Pending segment : pending) {
                int padding = (int) (-position & (options.alignment() - 1));
                output.write(new byte[padding]);
                Slice bytes = segment.bytes();
                output.write(bytes.byteArray(), bytes.byteArrayOffset(), bytes.length());
                SegmentLocation location = new SegmentLocation(position + padding, bytes.length(), segment.decodedLength(), options.alignment(), segment.codec(), OptionalInt.of(Checksums.crc32c(bytes)));
                written.put(segment.id(), location);
                position = location.end();
            }
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        pending.clear();
        pendingBytes = 0;
    }

    /// Writes what is held back, and returns every segment's location by id.
    public List<SegmentLocation> finish()
    {
        flush();
        return List.copyOf(written.values());
    }

    public int segmentCount()
    {
        return written.size() + pending.size();
    }

    /// The file offset at which the segments taken so far end.
    public long size()
    {
        return position + pendingBytes;
    }

    public long retainedBytes()
    {
        return pendingBytes + (long) BOOKKEEPING_BYTES_PER_SEGMENT * segmentCount();
    }

    private record Pending(int id, int lane, Codec codec, Slice bytes, int decodedLength) {}
}
