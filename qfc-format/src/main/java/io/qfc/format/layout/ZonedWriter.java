package io.qfc.format.layout;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.schema.DataType;
import io.qfc.format.segment.SegmentSink;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.StatisticsCodec;

import java.util.List;

/// Passes rows on unchanged, and wraps the resulting layout in their zone map.
final class ZonedWriter
        implements LayoutWriter
{
    private final DataType type;
    private final SegmentSink segments;
    private final LayoutWriter next;
    private final ByteWriter zoneMap = new ByteWriter();
    private ColumnStatistics zone = ColumnStatistics.EMPTY;

    ZonedWriter(DataType type, SegmentSink segments, LayoutWriter next)
    {
        this.type = type;
        this.segments = segments;
        this.next = next;
    }

    @Override
    public void write(ColumnArray array)
    {
        int offset = 0;
        while (offset < array.length()) {
            int length = (int) Math.min(array.length() - offset, ZonedLayout.ZONE_ROWS - zone.rowCount());
            ColumnArray part = array.slice(offset, length);
            next.write(part);
            zone = zone.merge(type, ColumnStatistics.of(type, part));
            offset += length;
            if (zone.rowCount() == ZonedLayout.ZONE_ROWS) {
                finishZone();
            }
        }
    }

    private void finishZone()
    {
        if (zone.rowCount() > 0) {
            StatisticsCodec.write(zone, zoneMap);
            zone = ColumnStatistics.EMPTY;
        }
    }

    @Override
    public Layout finish()
    {
        finishZone();
        Layout data = next.finish();
        ByteWriter metadata = new ByteWriter();
        metadata.writeVarint(ZonedLayout.ZONE_ROWS);
        List<Integer> segmentIds = List.of();
        if (data.rowCount() <= ZonedLayout.ZONE_ROWS) {
            // One zone is no larger than a segment's entry in the footer, and saves a read
            metadata.writeSlice(zoneMap.toSlice());
        }
        else {
            segmentIds = List.of(segments.write(zoneMap.toSlice(), SegmentSink.Content.METADATA));
        }
        return Layout.of(ZonedLayout.KIND, data.rowCount(), metadata.toSlice(), segmentIds, List.of(data));
    }

    @Override
    public long retainedBytes()
    {
        return zoneMap.retainedBytes() + next.retainedBytes();
    }
}
