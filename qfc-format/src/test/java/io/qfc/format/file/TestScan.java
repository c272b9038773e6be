package io.qfc.format.file;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RandomArrays;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RandomPredicates;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.expression.Verdict;
import io.qfc.format.layout.LayoutStrategies;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.Enforcement;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.scan.ScanBatch;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.Coalescing;
import io.qfc.format.segment.SegmentCache;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.TestColumnStatistics;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

import static io.qfc.format.schema.DataType.Primitive.INT64;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

final class TestScan
{
    private static final int ZONE = 8192;
    private static final Expression FIRST = new Expression.Reference(FieldPath.of(0), INT64);
    private static final Expression SECOND = new Expression.Reference(FieldPath.of(1), INT64);

    /// The scan, with all its shortcuts, against the same predicate on the arrays that were written.
    @Test
    void testAgainstPlainEvaluation()
            throws IOException
    {
        for (int seed = 0; seed < 30; seed++) {
            Random random = new Random(seed);
            DataType type = RandomArrays.allTypes().get(seed % RandomArrays.allTypes().size());
            Schema schema = TestingFile.schema(type, type, RandomArrays.ORDERED_TYPES.get(random.nextInt(RandomArrays.ORDERED_TYPES.size())));
            boolean large = seed % 2 == 0;
            List<RecordBatch> batches = random.ints(4, 1, large ? 10_000 : 300)
                    .mapToObj(rows -> new RecordBatch(rows, schema.fields().stream().map(field -> RandomArrays.array(random, field.storageType(), rows)).toList()))
                    .toList();
            WriterOptions.Builder options = WriterOptions.builder().compression(Compression.values()[random.nextInt(3)]);
            switch (random.nextInt(3)) {
                case 0 -> options.arrangement(Arrangement.ROW_GROUPS).rowGroupRows(large ? 9000 : 1 + random.nextInt(50));
                case 1 -> options.strategy(LayoutStrategies.flat());
                default -> {}
            }
            TestingFile file = TestingFile.write(schema, options.build(), batches.toArray(RecordBatch[]::new));
            List<Expression.Reference> fields = IntStream.range(0, schema.size()).boxed()
                    .flatMap(column -> FieldPath.of(column).withDescendants(schema.field(column).storageType()).stream())
                    .map(path -> new Expression.Reference(path, path.typeWithin(schema.field(path.column()).storageType())))
                    .toList();
            for (int round = 0; round < 10; round++) {
                check(random, file, RecordBatch.concat(batches), fields, "seed %s, round %s".formatted(seed, round));
            }
            checkUnfiltered(random, file, RecordBatch.concat(batches), "seed " + seed);
        }
    }

    private static void check(Random random, TestingFile file, RecordBatch written, List<Expression.Reference> fields, String description)
            throws IOException
    {
        RowPredicate filter = RandomPredicates.rowPredicate(random, fields, random.nextInt(3));
        Expression.Reference column = fields.get(random.nextInt(fields.size()));
        RowMask live = RandomArrays.mask(random, written.rowCount());
        int start = random.nextBoolean() ? 0 : random.nextInt(written.rowCount());
        long limit = random.nextInt(4) == 0 ? random.nextInt(written.rowCount()) : Long.MAX_VALUE;
        boolean large = random.nextBoolean();

        RowMask matching = live.copy();
        filter.refine(written::field, matching);
        int[] expected = Arrays.stream(matching.toRows()).filter(row -> row >= start).limit(limit).toArray();

        ScanRequest request = new ScanRequest(List.of(column), filter, (firstRow, mask) -> mask.retain(live.slice((int) firstRow, mask.length()).words()), limit);
        List<Object> values = new ArrayList<>();
        LongStream.Builder positions = LongStream.builder();
        RangeScan scan = file.open().newScan().scan(file.open().segments(file, SegmentCache.NONE), request, new RowRange(start, written.rowCount()));
        forEach(scan, large, batch -> {
            assertThat(batch.rowCount()).isBetween(1, large ? RangeScan.LARGE_BATCH_ROWS : RangeScan.BATCH_ROWS);
            TestColumnStatistics.assertTrueOf(column.type(), batch.statistics(0), batch.column(0));
            values.addAll(RandomArrays.rows(batch.column(0)));
            Arrays.stream(batch.rowPositions()).forEach(positions);
        });
        assertThat(positions.build().mapToInt(Math::toIntExact).toArray()).as(description).isEqualTo(expected);
        assertThat(values).as(description).isEqualTo(RandomArrays.rows(written.field(column.path()).take(expected)));
    }

    private static void checkUnfiltered(Random random, TestingFile file, RecordBatch written, String description)
            throws IOException
    {
        int start = random.nextInt(written.rowCount());
        List<RecordBatch> batches = new ArrayList<>();
        RangeScan scan = file.open().newScan().scan(file.open().segments(file, SegmentCache.NONE), ScanRequest.of(file.open().schema()), new RowRange(start, written.rowCount()));
        forEach(scan, true, batch -> batches.add(batch.load()));
        RecordBatch read = RecordBatch.concat(batches);
        for (int column = 0; column < written.columns().size(); column++) {
            assertThat(RandomArrays.rows(read.column(column))).as(description).isEqualTo(RandomArrays.rows(written.column(column)).subList(start, written.rowCount()));
        }
    }

    private static void forEach(RangeScan scan, boolean large, Consumer<ScanBatch> consumer)
    {
        while (!scan.isFinished()) {
            (large ? scan.nextLarge() : scan.next()).ifPresent(consumer);
        }
    }

    /// Sixteen chunks in each of two columns of noise.
    private static TestingFile noise()
            throws IOException
    {
        Random random = new Random(1);
        int rows = 16 * 65_536;
        RecordBatch batch = RecordBatch.of(new LongArray(random.longs(rows, 0, 1000).toArray(), null), new LongArray(random.longs(rows, 0, 1 << 30).toArray(), null));
        return TestingFile.write(TestingFile.schema(INT64, INT64), WriterOptions.defaults(), batch);
    }

    private static RowPredicate below(Expression column, long value)
    {
        return new RowPredicate.Test(column, ValueSet.of(INT64, ValueRange.below(Scalar.of(value), false)));
    }

    @Test
    void testSegmentsWithoutSurvivorsAreNotFetched()
            throws IOException
    {
        TestingFile file = noise();
        Scalar rare = file.on(Coalescing.NONE).scan(ScanRequest.of(List.of(SECOND)).withLimit(1)).getFirst().column(0).scalar(0);
        file.scan(ScanRequest.of(List.of(FIRST, SECOND)).withFilter(new RowPredicate.Test(SECOND, ValueSet.of(INT64, ValueRange.equalTo(rare)))));
        // The filtered column's zone map and its chunks, once each, and one chunk of the other column
        assertThat(file.requests()).isEqualTo(1 + 16 + 1);
    }

    @Test
    void testLargeBatchesJoinWholeZonesWithinAChunk()
            throws IOException
    {
        int rows = 2 * 65_536;
        TestingFile file = TestingFile.write(TestingFile.schema(INT64), WriterOptions.defaults(), RecordBatch.of(new LongArray(LongStream.range(0, rows).toArray(), null)));
        ScanRequest all = ScanRequest.of(List.of(FIRST));
        RowPredicate notInSecondZone = new RowPredicate.Test(FIRST, ValueSet.of(INT64, ValueRange.below(Scalar.of(ZONE), false), ValueRange.above(Scalar.of(2 * ZONE), true)));

        assertThat(largeBatchSizes(file, all)).containsExactly(8 * ZONE, 8 * ZONE);
        assertThat(largeBatchSizes(file, all.withFilter(notInSecondZone))).containsExactly(ZONE, 6 * ZONE, 8 * ZONE);
        assertThat(largeBatchSizes(file, all.withFilter(below(FIRST, 3 * ZONE + 5)))).containsExactly(3 * ZONE, 5);
        // Under a limit, the first window has one zone
        assertThat(largeBatchSizes(file, all.withLimit(4 * ZONE + 5))).containsExactly(ZONE, 3 * ZONE, 5);
    }

    @Test
    void testLargeBatchesOfWideRowsAreCutAtZones()
            throws IOException
    {
        int columns = 40;
        ColumnArray positions = new LongArray(LongStream.range(0, 8 * ZONE).toArray(), null);
        Schema schema = TestingFile.schema(nCopies(columns, INT64).toArray(DataType[]::new));
        TestingFile file = TestingFile.write(schema, WriterOptions.defaults(), new RecordBatch(8 * ZONE, nCopies(columns, positions)));
        assertThat(largeBatchSizes(file, ScanRequest.of(schema))).containsExactly(3 * ZONE, 3 * ZONE, 2 * ZONE);
    }

    @Test
    void testFilterAddedBetweenLargeBatches()
            throws IOException
    {
        TestingFile file = noise();
        RangeScan scan = file.open().scan(file, ScanRequest.of(List.of(SECOND)));
        int taken = scan.nextLarge().orElseThrow().rowCount();
        scan.addFilter(below(FIRST, 10), Enforcement.EXACT);
        LongStream.Builder positions = LongStream.builder();
        forEach(scan, true, batch -> Arrays.stream(batch.rowPositions()).forEach(positions));

        long[] values = ((LongArray) RecordBatch.concat(file.scan(ScanRequest.of(List.of(FIRST)))).column(0).flatten()).values();
        assertThat(positions.build().toArray()).isNotEmpty().isEqualTo(IntStream.range(taken, values.length).filter(row -> values[row] < 10).asLongStream().toArray());
        assertThat(scan.counters().rowsRead()).isEqualTo(values.length);
    }

    /// Checks that each row holds its position.
    private static List<Integer> largeBatchSizes(TestingFile file, ScanRequest request)
            throws IOException
    {
        List<Integer> sizes = new ArrayList<>();
        forEach(file.open().scan(file, request), true, batch -> {
            assertThat(((LongArray) batch.column(0).flatten()).values()).isEqualTo(batch.rowPositions());
            sizes.add(batch.rowCount());
        });
        return sizes;
    }

    @Test
    void testSelectiveConjunctMovesFirst()
            throws IOException
    {
        Counting lenient = new Counting(ValueSet.of(INT64, ValueRange.below(Scalar.of(999), false)), new AtomicLong());
        noise().scan(ScanRequest.of(List.of()).withFilter(RowPredicate.and(List.of(new RowPredicate.Test(FIRST, lenient), below(SECOND, 1 << 20)))));
        assertThat(lenient.rows().get()).isBetween((long) ZONE, 16L * 65_536 / 2);
    }

    @Test
    void testFiltersAddedWhileScanning()
            throws IOException
    {
        TestingFile file = noise();
        long rows = file.open().rowCount();
        assertThat(rowsReturned(file, below(FIRST, 10), Enforcement.WHILE_SELECTIVE)).isBetween(rows / 200, rows / 2);
        assertThat(rowsReturned(file, below(FIRST, 10), Enforcement.PRUNE_ONLY)).isEqualTo(rows);
        assertThat(rowsReturned(file, below(FIRST, 0), Enforcement.PRUNE_ONLY)).isLessThan(rows / 2);
        // Given up, unlike an exact filter
        assertThat(rowsReturned(file, below(FIRST, 900), Enforcement.WHILE_SELECTIVE)).isGreaterThan(rowsReturned(file, below(FIRST, 900), Enforcement.EXACT) + rows / 50);
    }

    private static long rowsReturned(TestingFile file, RowPredicate late, Enforcement enforcement)
            throws IOException
    {
        RangeScan scan = file.open().scan(file, ScanRequest.of(List.of(SECOND)));
        AtomicLong rows = new AtomicLong(scan.next().orElseThrow().rowCount());
        long rowsRead = scan.counters().rowsRead();
        scan.addFilter(late, enforcement);
        // The engine fails a query whose count of rows read falls
        assertThat(scan.counters().rowsRead()).isEqualTo(rowsRead);
        scan.forEach(batch -> rows.addAndGet(batch.rowCount()));
        return rows.get();
    }

    @Test
    void testMemoryFollowsTheWindow()
            throws IOException
    {
        TestingFile file = noise();
        RangeScan scan = file.open().scan(file, ScanRequest.of(List.of(FIRST, SECOND)));
        scan.forEach(batch -> {
            batch.load();
            assertThat(scan.retainedBytes()).isBetween(1L, file.length() / 2);
        });
    }

    private record Counting(ValuePredicate predicate, AtomicLong rows)
            implements ValuePredicate
    {
        @Override
        public void refineFlat(FlatArray values, RowMask mask)
        {
            rows.addAndGet(mask.count());
            predicate.refineFlat(values, mask);
        }

        @Override
        public Verdict judge(ColumnStatistics statistics)
        {
            return Verdict.SOME;
        }
    }
}
