package io.qfc.format.layout;

import io.airlift.slice.Slice;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.bytes.Limit;
import io.qfc.format.encoding.ArrayEncoder;
import io.qfc.format.encoding.EncodedArray;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.schema.DataType;
import io.qfc.format.segment.SegmentSink;

import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

import static java.lang.Math.toIntExact;

/// One encoded array in one segment. Metadata: `uvar` decoded size in bytes.
final class FlatLayout
        implements LayoutKind
{
    static final FlatLayout KIND = new FlatLayout();

    private FlatLayout() {}

    static Layout write(DataType type, ColumnArray array, ArrayEncoder encoder, SegmentSink segments)
    {
        ByteWriter metadata = new ByteWriter(Long.BYTES);
        metadata.writeVarint(Limit.CHUNK_BYTES.check(array.valueBytes(0, array.length())));
        int segmentId = segments.write(encoder.encode(type, array), SegmentSink.Content.DATA);
        return Layout.of(KIND, array.length(), metadata.toSlice(), List.of(segmentId), List.of());
    }

    @Override
    public int id()
    {
        return 1;
    }

    @Override
    public String name()
    {
        return "flat";
    }

    @Override
    public LayoutReader open(Layout layout, DataType type, ReadContext context)
    {
        layout.checkShape(1, 0);
        int rowCount = Limit.CHUNK_ROWS.check(layout.rowCount());
        int decodedBytes = Limit.CHUNK_BYTES.check(new ByteReader(layout.metadata()).readVarint());
        int segmentId = layout.segments().getFirst();
        Supplier<Opened> open = () -> {
            Slice segment = context.segment(segmentId);
            return new Opened(context.encodings().open(type, rowCount, segment), segment.length());
        };
        Supplier<Opened> held = context.hold(segmentId, open, opened -> opened.segmentBytes() + opened.array().retainedBytes());
        return new Reader(type, rowCount, decodedBytes, segmentId, () -> held.get().array());
    }

    private record Opened(EncodedArray array, int segmentBytes) {}

    private record Reader(DataType type, int rowCount, long totalBytes, int segmentId, Supplier<EncodedArray> array)
            implements LayoutReader
    {
        @Override
        public ColumnArray project(long firstRow, RowMask mask)
        {
            return mask.isFull() ? array.get().decode(toIntExact(firstRow), mask.length()) : array.get().decode(toIntExact(firstRow), mask);
        }

        @Override
        public void filter(ValuePredicate predicate, long firstRow, RowMask mask)
        {
            array.get().refine(predicate, toIntExact(firstRow), mask);
        }

        @Override
        public void collectSegments(RowRange rows, IntConsumer segmentIds)
        {
            segmentIds.accept(segmentId);
        }

        @Override
        public long nextBoundary(long row)
        {
            return rowCount;
        }

        @Override
        public long decodedBytes(RowRange rows)
        {
            return totalBytes * rows.length() / rowCount;
        }

        @Override
        public Optional<String> describeEncoding()
        {
            return Optional.of(array.get().describe());
        }
    }
}
