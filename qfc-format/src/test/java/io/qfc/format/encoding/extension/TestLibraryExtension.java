package io.qfc.format.encoding.extension;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.StructArray;
import io.qfc.format.bytes.UnsupportedFormatException;
import io.qfc.format.encoding.EncodingGoal;
import io.qfc.format.encoding.EncodingRegistry;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.file.FileVerifier;
import io.qfc.format.file.QfcFile;
import io.qfc.format.file.QfcWriter;
import io.qfc.format.file.WriterOptions;
import io.qfc.format.layout.Layout;
import io.qfc.format.layout.LayoutKind;
import io.qfc.format.layout.LayoutPrinter;
import io.qfc.format.layout.LayoutReader;
import io.qfc.format.layout.LayoutRegistry;
import io.qfc.format.layout.LayoutStrategies;
import io.qfc.format.layout.LayoutStrategy;
import io.qfc.format.layout.LayoutWriter;
import io.qfc.format.layout.ReadContext;
import io.qfc.format.layout.RowRange;
import io.qfc.format.layout.StructLayout;
import io.qfc.format.layout.WriteContext;
import io.qfc.format.scan.FileScan;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.ByteSource;
import io.qfc.format.segment.SegmentCache;
import io.qfc.format.segment.SegmentSink;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import org.junit.jupiter.api.Test;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;

import static io.qfc.format.schema.DataType.Primitive.INT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/// Adds a layout, a strategy and an encoding through the public API alone, and scans them with and without a file.
final class TestLibraryExtension
{
    private static final LayoutKind COUNTER = new Counter();
    private static final Schema SCHEMA = Schema.of(Field.of("id", INT64), Field.of("cube", INT64));
    private static final int ROWS = 20_000;
    private static final LayoutStrategy STRATEGY = (type, context) -> StructLayout.STRUCT.writer(type, (position, column) ->
            position == 0 ? new CounterWriter() : LayoutStrategies.column(1 << 20).open(column.type(), context));

    @Test
    void testScanOverMapOfSegments()
    {
        Map<Integer, Slice> segments = new HashMap<>();
        SegmentSink sink = (bytes, _) -> {
            segments.put(segments.size(), bytes);
            return segments.size() - 1;
        };
        EncodingRegistry encodings = EncodingRegistry.standard().with(new TestEncodingExtension.Cubes(2000));

        long[] cubes = cubes();
        LayoutWriter writer = STRATEGY.open(SCHEMA.rowType(), new WriteContext(sink, encodings, EncodingGoal.FAST));
        writer.write(new StructArray(ROWS, List.of(new LongArray(LongStream.range(0, ROWS).toArray(), null), new LongArray(cubes, null)), null));
        Layout root = Layout.parse(writer.finish().toBytes());

        FileScan file = new FileScan("memory", root, SCHEMA.fields(), LayoutRegistry.standard().with(COUNTER), encodings);
        List<String> tree = new ArrayList<>();
        file.walk(segments::get, new LayoutPrinter(id -> segments.get(id).length(), tree::add));
        assertThat(String.join("\n", tree)).contains("id: counter, 20000 rows, 0 bytes", "cubes(bitpacked)");

        ScanRequest request = ScanRequest.of(SCHEMA).withFilter(RowPredicate.test(FieldPath.of(0), INT64, ValueSet.of(INT64, ValueRange.above(Scalar.of(ROWS - 2), true))));
        RangeScan scan = file.scan(segments::get, request, new RowRange(0, ROWS));
        assertThat(((LongArray) scan.next().orElseThrow().column(1)).values()).containsExactly(cubes[ROWS - 2], cubes[ROWS - 1]);
        assertThat(scan.counters().zonesSkipped()).isEqualTo(2);

        FileScan unaware = new FileScan("memory", root, SCHEMA.fields(), LayoutRegistry.standard(), encodings);
        assertThatThrownBy(() -> unaware.scan(segments::get, request, new RowRange(0, ROWS)))
                .isInstanceOf(UnsupportedFormatException.class)
                .hasMessageStartingWith("memory, column id: unknown layout 1024");
    }

    @Test
    void testFileWithExtensions()
            throws IOException
    {
        EncodingRegistry encodings = EncodingRegistry.standard().with(new TestEncodingExtension.Cubes(2000));
        LayoutRegistry layouts = LayoutRegistry.standard().with(COUNTER);
        long[] cubes = cubes();
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        QfcWriter writer = QfcWriter.create(output, SCHEMA, WriterOptions.builder().encodings(encodings).strategy(STRATEGY).build());
        writer.write(RecordBatch.of(new LongArray(LongStream.range(0, ROWS).toArray(), null), new LongArray(cubes, null)));
        writer.finish();

        ByteSource source = ByteSource.of("extended.qfc", Slices.wrappedBuffer(output.toByteArray()));
        QfcFile file = FileVerifier.verify(source, layouts, encodings);
        RangeScan scan = file.newScan(layouts, encodings).scan(file.segments(source, SegmentCache.NONE), ScanRequest.of(SCHEMA), new RowRange(0, 2));
        assertThat(((LongArray) scan.next().orElseThrow().column(1).flatten()).values()).containsExactly(cubes[0], cubes[1]);
        assertThatThrownBy(() -> FileVerifier.verify(source, layouts, EncodingRegistry.standard()))
                .isInstanceOf(UnsupportedFormatException.class)
                .hasMessageStartingWith("extended.qfc, column cube: unknown encoding 2000");
    }

    private static long[] cubes()
    {
        return new Random(1).longs(ROWS, 0, 100_000).map(root -> root * root * root).toArray();
    }

    /// Each row holds its own number, so nothing is stored.
    private record Counter()
            implements LayoutKind
    {
        @Override
        public int id()
        {
            return FIRST_EXTENSION_ID;
        }

        @Override
        public String name()
        {
            return "counter";
        }

        @Override
        public LayoutReader open(Layout layout, DataType type, ReadContext context)
        {
            return new CounterReader(type, layout.rowCount());
        }
    }

    private record CounterReader(DataType type, long rowCount)
            implements LayoutReader
    {
        @Override
        public ColumnArray project(long firstRow, RowMask mask)
        {
            return new LongArray(Arrays.stream(mask.toRows()).mapToLong(row -> firstRow + row).toArray(), null);
        }

        @Override
        public ColumnStatistics statistics(RowRange rows)
        {
            return ColumnStatistics.unknown(rows.length()).withBounds(Statistic.exact(Scalar.of(rows.start())), Statistic.exact(Scalar.of(rows.end() - 1)));
        }

        @Override
        public void collectSegments(RowRange rows, IntConsumer segmentIds) {}

        @Override
        public long nextBoundary(long row)
        {
            return rowCount;
        }

        @Override
        public long decodedBytes(RowRange rows)
        {
            return rows.length() * Long.BYTES;
        }
    }

    private static final class CounterWriter
            implements LayoutWriter
    {
        private long rowCount;

        @Override
        public void write(ColumnArray array)
        {
            rowCount += array.length();
        }

        @Override
        public Layout finish()
        {
            return Layout.of(COUNTER, rowCount, List.of());
        }

        @Override
        public long retainedBytes()
        {
            return 0;
        }
    }
}
