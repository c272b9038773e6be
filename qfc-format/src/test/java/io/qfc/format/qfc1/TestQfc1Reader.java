package io.qfc.format.qfc1;

import io.airlift.slice.Slice;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.expression.Verdict;
import io.qfc.format.file.FileVerifier;
import io.qfc.format.file.QfcFile;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.ScanBatch;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.segment.ByteSource;
import io.qfc.format.segment.SegmentCache;
import io.qfc.format.segment.SegmentLocation;
import io.qfc.format.segment.SegmentSource;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static java.lang.Math.toIntExact;
import static org.assertj.core.api.Assertions.assertThat;

final class TestQfc1Reader
{
    private static final FieldPath COLUMN = FieldPath.of(0);
    private static final double NEGATIVE_NAN = Double.longBitsToDouble(0xFFF8_0000_0000_0001L);

    @Test
    void testAnyRowsInAnyOrder()
            throws IOException
    {
        Random random = new Random(7);
        int rowCount = 5000;
        Set<String> encodings = new HashSet<>();
        for (Qfc1Type type : Qfc1Type.values()) {
            for (double nullShare : List.of(0.0, 0.02, 0.99)) {
                for (List<Integer> shape : List.of(List.of(1 << 30, 1), List.of(300, 1), List.of(300, 40))) {
                    List<@Nullable Scalar> values = new ArrayList<>();
                    while (values.size() < rowCount) {
                        Scalar value = scalar(type, random.nextInt(shape.getFirst()));
                        for (int left = 1 + random.nextInt(shape.getLast()); left > 0 && values.size() < rowCount; left--) {
                            values.add(random.nextDouble() < nullShare ? null : value);
                        }
                    }
                    FlatArray expected = ColumnArrays.of(type.dataType().physicalType(), values);
                    Slice file = Qfc1Files.write(type.dataType(), rowCount, expected);
                    SegmentLocation location = Qfc1Files.open(file).segment(0);
                    Chunk chunk = new Chunk(type, rowCount, file.slice(toIntExact(location.offset()), location.length()));
                    encodings.add(type + " " + chunk.describe());
                    for (int trial = 0; trial < 30; trial++) {
                        int offset = random.nextInt(rowCount);
                        RowMask mask = RowMask.all(1 + random.nextInt(Math.min(rowCount - offset, 1 << random.nextInt(12))));
                        assertThat(Qfc1Files.scalars(chunk.decode(offset, mask.length()))).isEqualTo(values.subList(offset, offset + mask.length()));
                        mask.retainIf(_ -> random.nextInt(5) == 0);
                        assertThat(Qfc1Files.scalars(chunk.decode(offset, mask))).isEqualTo(Qfc1Files.scalars(expected.slice(offset, mask.length()).select(mask)));
                    }
                }
            }
        }
        // Booleans are plain only in chunks of a few rows
        assertThat(encodings).hasSize(11);
    }

    /// Integers of every stored length, and texts on both sides of a one-byte length.
    private static Scalar scalar(Qfc1Type type, int seed)
    {
        long bits = (seed * 0x9E37_79B9_7F4A_7C15L) >> seed;
        return switch (type) {
            case BOOLEAN -> Scalar.of(seed & 1);
            case INT64, FLOAT64 -> Scalar.of(bits);
            case UTF8 -> Scalar.of(utf8Slice("é".repeat(seed % 70) + seed));
        };
    }

    @Test
    void testDictionariesAndRunsAreKept()
            throws IOException
    {
        List<RecordBatch> cycling = Qfc1Files.read(Qfc1Files.write(INT64, 20_000, longs(20_000, row -> row % 7)), RowPredicate.TRUE);
        assertThat(cycling).hasSize(3);
        assertThat(cycling.stream().map(batch -> ((DictionaryArray) batch.column(0)).dictionary()).distinct()).hasSize(1);

        List<RecordBatch> runs = Qfc1Files.read(Qfc1Files.write(INT64, 20_000, longs(20_000, row -> row / 10_000)), RowPredicate.TRUE);
        assertThat(runs).map(batch -> batch.column(0).getClass().getSimpleName()).containsExactly("ConstantArray", "LongArray", "ConstantArray");
    }

    @Test
    void testOnlyMatchingGroupsAreRead()
            throws IOException
    {
        Slice bytes = Qfc1Files.write(INT64, 100, longs(1000, row -> row));
        QfcFile file = Qfc1Files.open(bytes);
        SegmentSource segments = file.segments(ByteSource.of("test.qfc", bytes), SegmentCache.NONE);
        List<Integer> read = new ArrayList<>();
        SegmentSource noting = id -> {
            read.add(id);
            return segments.read(id);
        };
        ScanRequest request = ScanRequest.of(file.schema()).withFilter(RowPredicate.test(COLUMN, INT64, ValueSet.of(INT64, ValueRange.between(Scalar.of(450), Scalar.of(510)))));
        file.newScan().scan(noting, request, new RowRange(0, 1000)).forEach(ScanBatch::load);
        assertThat(read).containsExactly(4, 5);
    }

    @Test
    void testNanHidesTheBoundOnItsSide()
            throws IOException
    {
        ColumnStatistics positive = statistics(1, Double.NaN, 5);
        assertThat(positive.min()).isEqualTo(exactly(1));
        assertThat(positive.max()).isEqualTo(Statistic.unknown());
        assertThat(positive.mayHaveNaN()).isTrue();

        ColumnStatistics negative = statistics(1, NEGATIVE_NAN, 5);
        assertThat(negative.min()).isEqualTo(Statistic.unknown());
        assertThat(negative.max()).isEqualTo(exactly(5));

        assertThat(statistics(NEGATIVE_NAN, 1, Double.NaN).mayHaveOrderedValues()).isTrue();
        assertThat(statistics(Double.NaN, Double.NaN).mayHaveOrderedValues()).isFalse();
        assertThat(statistics(NEGATIVE_NAN).nanCount()).isEqualTo(Statistic.exact(1L));
        assertThat(statistics(Double.NEGATIVE_INFINITY, 2).mayHaveNaN()).isFalse();
    }

    @Test
    void testEitherZeroMatchesTheOther()
    {
        assertThat(ValueSet.of(FLOAT64, ValueRange.above(scalar(0.0), true)).judge(statistics(-1, -0.0))).isEqualTo(Verdict.SOME);
        assertThat(ValueSet.of(FLOAT64, ValueRange.below(scalar(-0.0), true)).judge(statistics(0.0, 1))).isEqualTo(Verdict.SOME);
        assertThat(ValueSet.of(FLOAT64, ValueRange.equalTo(scalar(0.0))).judge(statistics(0.0, -0.0))).isEqualTo(Verdict.ALL);
    }

    @Test
    void testLongBoundsAreShortened()
            throws IOException
    {
        ColumnStatistics statistics = Qfc1Files.open(Qfc1Files.write(DataType.Utf8.UNBOUNDED, 10, ColumnArrays.constant(DataType.Utf8.UNBOUNDED, text("b".repeat(1000)), 3))).statistics(COLUMN);
        assertThat(statistics.min()).isEqualTo(Statistic.bound(text("b".repeat(64))));
        assertThat(statistics.max()).isEqualTo(Statistic.bound(text("b".repeat(63) + "c")));
    }

    @Test
    void testDistinctCountsAddUpToAnUpperBound()
            throws IOException
    {
        // Three values, in each of ten groups
        assertThat(Qfc1Files.open(Qfc1Files.write(INT64, 100, longs(1000, row -> row % 3 * 1000))).distinctUpperBound(COLUMN)).hasValue(30);
        assertThat(Qfc1Files.open(Qfc1Files.write(INT64, 100, longs(1000, row -> row % 3))).distinctUpperBound(COLUMN)).hasValue(3);
    }

    @Test
    void testImpossibleStatisticsAreUnknown()
            throws IOException
    {
        // Bounds of another type, bounds in the wrong order, more nulls than rows, another row count, one bound
        for (String statistics : List.of("00 02 02 0100 0101", "00 02 02 0204 0202", "03 02 02 0202 0204", "00 03 02 0202 0204", "00 02 02 0202 00")) {
            QfcFile file = FileVerifier.verify(ByteSource.of("test.qfc", HandmadeFile.of(Qfc1Type.INT64, 2, "00 02 00 02 04", statistics)));
            assertThat(file.statistics(COLUMN)).as(statistics).isEqualTo(ColumnStatistics.unknown(2));
            assertThat(file.column(0).nullable()).isTrue();
        }
    }

    @Test
    void testWhatQueryforgeToleratesIsRead()
            throws IOException
    {
        List<String> chunksOfOneOneTwo = List.of(
                // Surplus bytes; a mask flag of 2; a mask without nulls and with spare bits; varints longer than needed
                "00 03 00 02 02 04 ffff",
                "00 03 02 02 02 04",
                "00 03 01 01 ffffffffffffffff 02 02 04",
                "00 8300 00 8200 82808080808080808002 04",
                // Unused and repeated entries; empty and adjacent equal runs
                "01 03 00 04 02 7e 02 04 00 02 03",
                "02 03 00 05 7e00 0201 0201 7e00 0401");
        for (String chunk : chunksOfOneOneTwo) {
            assertThat(Qfc1Files.scalars(Qfc1Files.read(HandmadeFile.of(Qfc1Type.INT64, 3, chunk), RowPredicate.TRUE), 0)).as(chunk).containsExactly(Scalar.of(1), Scalar.of(1), Scalar.of(2));
        }
        assertThat(Qfc1Files.scalars(Qfc1Files.read(HandmadeFile.of(Qfc1Type.BOOLEAN, 1, "02 01 00 01 7f01"), RowPredicate.TRUE), 0)).containsExactly(Scalar.of(1));
        assertThat(Qfc1Files.read(HandmadeFile.of(Qfc1Type.INT64, 0, "00 00 00"), RowPredicate.TRUE)).isEmpty();
    }

    private static ColumnStatistics statistics(double... values)
    {
        try {
            return FileVerifier.verify(ByteSource.of("test.qfc", Qfc1Files.write(FLOAT64, 10, Qfc1Files.doubles(values)))).statistics(COLUMN);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Statistic<Scalar> exactly(double value)
    {
        return Statistic.exact(scalar(value));
    }

    private static Scalar scalar(double value)
    {
        return Scalar.of(Double.doubleToRawLongBits(value));
    }

    private static Scalar text(String value)
    {
        return Scalar.of(utf8Slice(value));
    }

    private static LongArray longs(int count, LongUnaryOperator value)
    {
        return new LongArray(LongStream.range(0, count).map(value).toArray(), null);
    }
}
