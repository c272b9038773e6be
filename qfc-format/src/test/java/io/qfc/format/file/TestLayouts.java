package io.qfc.format.file;

import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RandomArrays;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.StructArray;
import io.qfc.format.bytes.Limit;
import io.qfc.format.bytes.LimitExceededException;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.expression.Verdict;
import io.qfc.format.layout.LayoutReader;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.FileScan;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Member;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.SegmentCache;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.format.schema.DataType.Primitive.BINARY;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestLayouts
{
    private static final DataType TEXT = DataType.Utf8.UNBOUNDED;
    private static final int ZONE = 8192;

    private static LongArray sequence(int rows)
    {
        return new LongArray(LongStream.range(0, rows).toArray(), null);
    }

    private static FlatArray texts(int rows, IntFunction<String> text)
    {
        return ColumnArrays.of(PhysicalType.BINARY, IntStream.range(0, rows).mapToObj(row -> Scalar.of(utf8Slice(text.apply(row)))).toList());
    }

    private static FlatArray blobs(int rows, int bytes)
    {
        byte[] data = new byte[rows * bytes];
        new Random(1).nextBytes(data);
        return new BinaryArray(data, IntStream.rangeClosed(0, rows).map(row -> row * bytes).toArray(), null);
    }

    private static Set<FlatArray> dictionaries(List<RecordBatch> batches)
    {
        return batches.stream().map(batch -> ((DictionaryArray) batch.column(0)).dictionary()).collect(toImmutableSet());
    }

    @Test
    void testDictionaryIsOneObjectForAllChunksAndSplits()
            throws IOException
    {
        Schema schema = TestingFile.schema(TEXT);
        TestingFile file = TestingFile.write(schema, WriterOptions.defaults(), RecordBatch.of(texts(200_000, row -> "city " + row * 31 % 100)));
        QfcFile footer = file.open();
        FileScan scan = footer.newScan();
        List<RecordBatch> batches = new ArrayList<>();
        assertThat(scan.split(70_000)).hasSizeGreaterThan(1).allSatisfy(rows ->
                scan.scan(footer.segments(file, SegmentCache.NONE), ScanRequest.of(schema), rows).forEach(batch -> batches.add(batch.load())));
        assertThat(dictionaries(batches)).singleElement().extracting(FlatArray::length).isEqualTo(100);
        // Every segment once, but for the zone map
        assertThat(file.requests()).isEqualTo(footer.segmentCount() - 1);
    }

    @Test
    void testDictionaryRollsOver()
            throws IOException
    {
        Schema schema = TestingFile.schema(TEXT);
        FlatArray values = texts(300_000, row -> "%020d".formatted(row / 4));
        List<RecordBatch> batches = TestingFile.write(schema, WriterOptions.defaults(), RecordBatch.of(values)).scan(ScanRequest.of(schema));
        assertThat(dictionaries(batches)).hasSize(2).allMatch(dictionary -> dictionary.valueBytes(0, dictionary.length()) <= 1.25 * (1 << 20));
        assertThat(RandomArrays.rows(RecordBatch.concat(batches).column(0))).isEqualTo(RandomArrays.rows(values));
    }

    @Test
    void testUniqueTextGetsNoDictionary()
            throws IOException
    {
        assertThat(TestingFile.write(TestingFile.schema(TEXT), WriterOptions.defaults(), RecordBatch.of(texts(20_000, row -> "id " + row))).layoutLines())
                .noneMatch(line -> line.contains(": dictionary"));
    }

    @Test
    void testPredicateRunsOncePerDictionary()
            throws IOException
    {
        AtomicInteger valuesTested = new AtomicInteger();
        ValuePredicate counting = new ValuePredicate()
        {
            @Override
            public void refineFlat(FlatArray values, RowMask mask)
            {
                valuesTested.addAndGet(mask.count());
                mask.retainIf(row -> ((BinaryArray) values).get(row).equals(utf8Slice("7")));
            }

            @Override
            public Verdict judge(ColumnStatistics statistics)
            {
                return Verdict.SOME;
            }
        };
        TestingFile file = TestingFile.write(TestingFile.schema(TEXT), WriterOptions.defaults(), RecordBatch.of(texts(200_000, row -> String.valueOf(row % 10))));
        assertThat(RecordBatch.concat(file.scan(ScanRequest.of(List.of()).withFilter(RowPredicate.test(FieldPath.of(0), TEXT, counting)))).rowCount()).isEqualTo(20_000);
        assertThat(valuesTested).hasValue(10);
    }

    @Test
    void testMemberIsReadAloneWithItsOwnZoneMap()
            throws IOException
    {
        int rows = 4 * ZONE;
        DataType inner = new DataType.Struct(List.of(Member.of("blob", BINARY), Member.of("id", INT64)));
        Schema schema = TestingFile.schema(new DataType.Struct(List.of(Member.of("inner", inner))));
        TestingFile file = TestingFile.write(schema, WriterOptions.defaults(), RecordBatch.of(new StructArray(rows, List.of(new StructArray(rows, List.of(blobs(rows, 20), sequence(rows)), null)), null)));

        Expression id = new Expression.Reference(FieldPath.of(0, 0, 1), INT64);
        RangeScan scan = file.open().scan(file, ScanRequest.of(List.of(id)).withFilter(new RowPredicate.Test(id, ValueSet.of(INT64, ValueRange.equalTo(Scalar.of(ZONE))))));
        List<Object> found = new ArrayList<>();
        scan.forEach(batch -> found.addAll(RandomArrays.rows(batch.column(0))));
        assertThat(found).containsExactly(Scalar.of(ZONE));
        assertThat(scan.counters().zonesSkipped()).isEqualTo(3);
        assertThat(file.bytesRead()).isLessThan(file.length() / 10);
    }

    @Test
    void testWideValuesLeaveOtherChunksAloneAndBatchesBounded()
            throws IOException
    {
        Schema schema = TestingFile.schema(INT64, BINARY, BINARY, BINARY);
        FlatArray blobs = blobs(100, 100_000);
        TestingFile file = TestingFile.write(schema, WriterOptions.defaults(), RecordBatch.of(sequence(100), blobs, blobs, blobs));
        assertThat(file.layoutLines().subList(1, 5)).satisfiesExactly(
                line -> assertThat(line).contains("c0: zoned"),
                line -> assertThat(line).contains("data: flat, 100 rows"),
                line -> assertThat(line).contains("c1: zoned"),
                line -> assertThat(line).contains("data: chunked"));
        assertThat(file.scan(ScanRequest.of(schema))).hasSizeGreaterThan(3).allMatch(batch -> batch.retainedBytes() < 1.01 * RangeScan.BATCH_BYTES);
    }

    @Test
    void testValuePastTheLimitIsRefused()
    {
        int bytes = Limit.VALUE_BYTES.maximum() + 1;
        assertThatThrownBy(() -> TestingFile.write(TestingFile.schema(BINARY), WriterOptions.defaults(), RecordBatch.of(new BinaryArray(new byte[bytes], new int[] {0, bytes}, null))))
                .isInstanceOf(LimitExceededException.class)
                .hasMessage("column c0: 67108865 bytes in one value is past the limit of 67108864");
    }

    @Test
    void testStatisticsForMask()
            throws IOException
    {
        TestingFile file = TestingFile.write(TestingFile.schema(INT64), WriterOptions.defaults(), RecordBatch.of(sequence(4 * ZONE)));
        LayoutReader reader = file.open().newScan().readers(file.open().segments(file, SegmentCache.NONE)).get(FieldPath.of(0));
        RowMask mask = RowMask.none(3 * ZONE);
        mask.replace(0, RowMask.all(ZONE));
        assertThat(reader.statistics(ZONE, mask)).isEqualTo(ColumnStatistics.of(INT64, sequence(2 * ZONE).slice(ZONE, ZONE)));

        mask.add(2 * ZONE + 5);
        ColumnStatistics partial = reader.statistics(ZONE, mask);
        assertThat(partial.min()).isEqualTo(Statistic.exact(Scalar.of(ZONE)));
        assertThat(partial.max()).isEqualTo(Statistic.bound(Scalar.of(4 * ZONE - 1)));
        assertThat(partial.sum()).isEqualTo(Statistic.unknown());
        assertThat(file.requests()).isEqualTo(1);
    }

    @Test
    void testPrintedTreeOfRowGroups()
            throws IOException
    {
        WriterOptions options = WriterOptions.builder().arrangement(Arrangement.ROW_GROUPS).rowGroupRows(3).build();
        TestingFile file = TestingFile.write(TestingFile.schema(INT64), options, RecordBatch.of(ColumnArrays.constant(INT64, Scalar.of(7), 5)));
        long bytes = file.open().segment(0).length();
        assertThat(file.layoutLines()).containsExactly(
                "file: chunked, 5 rows, %s bytes".formatted(2 * bytes),
                "  chunk 0: struct, 3 rows, %s bytes".formatted(bytes),
                "    c0: zoned, 3 rows, %s bytes".formatted(bytes),
                "      data: flat, 3 rows, constant, %s bytes, segment 0".formatted(bytes),
                "  chunk 1: struct, 2 rows, %s bytes".formatted(bytes),
                "    c0: zoned, 2 rows, %s bytes".formatted(bytes),
                "      data: flat, 2 rows, constant, %s bytes, segment 1".formatted(bytes));
        assertThat(file.open().newScan().split(1000)).containsExactly(new RowRange(0, 3), new RowRange(3, 5));
    }

    @Test
    void testTinyRowGroupsFillTheFooterBeforeTheFile()
            throws IOException
    {
        QfcWriter writer = QfcWriter.create(OutputStream.nullOutputStream(), TestingFile.schema(INT64), WriterOptions.builder().arrangement(Arrangement.ROW_GROUPS).rowGroupRows(1).build());
        writer.write(RecordBatch.of(sequence(65_535)));
        assertThat(writer.isNearlyFull()).isFalse();
        writer.write(RecordBatch.of(sequence(1)));
        assertThat(writer.isNearlyFull()).isTrue();
        assertThat(writer.finish().footerBytes()).isLessThan(Limit.FOOTER_BYTES.maximum() / 4);
    }

    @Test
    void testEmptyFiles()
            throws IOException
    {
        for (Arrangement arrangement : Arrangement.values()) {
            Schema schema = TestingFile.schema(RandomArrays.allTypes().toArray(DataType[]::new));
            TestingFile file = TestingFile.write(schema, WriterOptions.builder().arrangement(arrangement).build());
            assertThat(file.open().schema()).isEqualTo(schema);
            assertThat(file.scan(ScanRequest.of(schema))).isEmpty();
            assertThat(file.open().newScan().split(10)).isEmpty();
        }
    }
}
