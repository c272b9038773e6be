package io.qfc.format.layout;

import com.google.common.primitives.Longs;
import io.airlift.slice.SizeOf;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ValueHash;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.schema.DataType;
import io.qfc.format.segment.SegmentSink;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

import static com.google.common.base.Preconditions.checkArgument;
import static io.airlift.slice.SizeOf.sizeOf;

/// Passes rows on unchanged, and wraps the resulting layout in a [BloomLayout].
final class BloomWriter
        implements LayoutWriter
{
    private static final int GROUP_ZONES = 32;
    private static final int SEGMENT_BYTES = 16 << 10;
    private static final int SEGMENT_BLOCKS = SEGMENT_BYTES / (GROUP_ZONES * BloomBlocks.BYTES);
    /// Each value of an IN list is another chance of a false match, so the filters are generous.
    private static final int BITS_PER_VALUE = 16;

    private final DataType type;
    private final SegmentSink segments;
    private final LayoutWriter next;
    private final ByteWriter metadata = new ByteWriter();
    private final List<Integer> segmentIds = new ArrayList<>();
    /// The distinct hashes of each finished zone of the current group.
    private final List<long[]> zones = new ArrayList<>();
    private long[] hashes = new long[0];
    private int hashCount;
    private int zoneRowCount;

    BloomWriter(DataType type, SegmentSink segments, LayoutWriter next)
    {
        checkArgument(ValueOrder.of(type).isPresent(), "type %s cannot have a bloom filter", type);
        this.type = type;
        this.segments = segments;
        this.next = next;
        metadata.writeVarint(ZonedLayout.ZONE_ROWS);
        metadata.writeVarint(GROUP_ZONES);
        metadata.writeVarint(SEGMENT_BLOCKS);
    }

    @Override
    public void write(ColumnArray array)
    {
        next.write(array);
        long[] arrayHashes = ValueHash.of(type, array);
        hashes = Longs.ensureCapacity(hashes, Math.min(ZonedLayout.ZONE_ROWS, hashCount + array.length()), hashCount);
        for (int row = 0; row < arrayHashes.length; row++) {
            if (!array.isNull(row)) {
                hashes[hashCount] = arrayHashes[row];
                hashCount++;
            }
            zoneRowCount++;
            if (zoneRowCount == ZonedLayout.ZONE_ROWS) {
                finishZone();
            }
        }
    }

    private void finishZone()
    {
        Arrays.sort(hashes, 0, hashCount);
        int distinct = 0;
        for (int i = 0; i < hashCount; i++) {
            if (distinct == 0 || hashes[i] != hashes[distinct - 1]) {
                hashes[distinct] = hashes[i];
                distinct++;
            }
        }
        zones.add(Arrays.copyOf(hashes, distinct));
        hashCount = 0;
        zoneRowCount = 0;
        if (zones.size() == GROUP_ZONES) {
            finishGroup();
        }
    }

    private void finishGroup()
    {
        int mostValues = zones.stream().mapToInt(zone -> zone.length).max().orElseThrow();
        int blockCount = Math.ceilDiv(mostValues * BITS_PER_VALUE, BloomBlocks.BYTES * Byte.SIZE);
        Slice blocks = Slices.allocate(blockCount * zones.size() * BloomBlocks.BYTES);
        for (int zone = 0; zone < zones.size(); zone++) {
            for (long hash : zones.get(zone)) {
                BloomBlocks.add(blocks, BloomBlocks.blockOf(hash, blockCount) * zones.size() + zone, hash);
            }
        }
        int segmentBytes = SEGMENT_BLOCKS * zones.size() * BloomBlocks.BYTES;
        for (int offset = 0; offset < blocks.length(); offset += segmentBytes) {
            segmentIds.add(segments.write(blocks.slice(offset, Math.min(segmentBytes, blocks.length() - offset)), SegmentSink.Content.DATA));
        }
        metadata.writeVarint(blockCount);
        zones.clear();
    }

    @Override
    public Layout finish()
    {
        if (zoneRowCount > 0) {
            finishZone();
        }
        if (!zones.isEmpty()) {
            finishGroup();
        }
        Layout data = next.finish();
        return Layout.of(BloomLayout.KIND, data.rowCount(), metadata.toSlice(), segmentIds, List.of(data));
    }

    @Override
    public long retainedBytes()
    {
        return sizeOf(hashes) + zones.stream().mapToLong(SizeOf::sizeOf).sum() + next.retainedBytes();
    }
}
