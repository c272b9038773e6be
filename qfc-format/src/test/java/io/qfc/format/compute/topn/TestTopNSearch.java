package io.qfc.format.compute.topn;

import io.airlift.slice.Slices;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.compute.sort.RowOrder;
import io.qfc.format.compute.sort.SortKey;
import io.qfc.format.compute.sort.SortedRows;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.file.Arrangement;
import io.qfc.format.file.QfcFile;
import io.qfc.format.file.QfcWriter;
import io.qfc.format.file.WriterOptions;
import io.qfc.format.layout.LayoutStrategies;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.RowExclusions;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.ByteSource;
import io.qfc.format.segment.SegmentCache;
import io.qfc.format.statistics.ColumnStatistics;
import org.junit.jupiter.api.Test;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

final class TestTopNSearch
{
    private static final DataType INT64 = DataType.Primitive.INT64;

    @Test
    void testSearchesThatShareAThresholdFindTheFirstRows()
            throws IOException
    {
        for (int seed = 0; seed < 150; seed++) {
            Random random = new Random(seed);
            int fileRows = seed % 25 == 0 ? 20_000 : random.nextInt(1, 300);
            int fileCount = random.nextInt(1, 6);
            SortedRows rows = new SortedRows(random, fileRows * fileCount);
            int limit = 1 + random.nextInt(1 << random.nextInt(9));
            long least = random.nextBoolean() ? 0 : random.nextInt(fileRows * fileCount);
            int keyCount = rows.keys().size();
            RowPredicate filter = RowPredicate.test(FieldPath.of(keyCount), INT64, ValueSet.of(INT64, ValueRange.above(Scalar.of(least), true)));
            RowExclusions everyThird = (firstRow, mask) -> mask.retainIf(row -> (firstRow + row) % 3 != 1);

            SharedTopNThreshold threshold = new SharedTopNThreshold(rows.order(), limit);
            List<List<Source>> groups = List.of(new ArrayList<>(), new ArrayList<>());
            for (int file = 0; file < fileCount; file++) {
                WriterOptions.Builder options = WriterOptions.builder().arrangement(random.nextBoolean() ? Arrangement.ROW_GROUPS : Arrangement.STRUCT_OF_CHUNKS).rowGroupRows(fileRows / 7 + 1);
                if (random.nextInt(4) == 0) {
                    options.strategy(LayoutStrategies.flat());
                }
                ByteSource bytes = write(rows.types(), rows.batch(file * fileRows, (file + 1) * fileRows), options.build());
                groups.get(random.nextInt(2)).add(new Source(bytes, keyCount, filter, everyThird, random.nextBoolean()));
            }

            List<TopNSearch> searches = groups.stream().map(group -> new TopNSearch(threshold, group)).toList();
            List<Integer> running = new ArrayList<>(List.of(0, 1));
            List<Integer> found = new ArrayList<>();
            while (!running.isEmpty()) {
                Integer group = running.get(random.nextInt(running.size()));
                if (!searches.get(group).advance()) {
                    running.remove(group);
                    searches.get(group).selectedRows().forEach((source, selected) -> found.addAll(groups.get(group).get(source).read(selected)));
                }
            }
            List<Integer> expected = rows.sorted(rows.all().stream().filter(row -> row >= least && row % fileRows % 3 != 1).toList());
            assertThat(found).as("seed %s", seed).isSubsetOf(new HashSet<>(expected)).hasSizeLessThanOrEqualTo(2 * limit);
            rows.assertSameKeys(rows.sorted(found).stream().limit(limit).toList(), expected.stream().limit(limit).toList());
        }
    }

    @Test
    void testStatisticsNeverRuleOutAFirstRow()
    {
        int ruledOut = 0;
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed);
            SortedRows rows = new SortedRows(random, 200);
            SortKey key = rows.keys().getFirst();
            int limit = random.nextInt(1, 60);
            List<RecordBatch> parts = rows.batches(40);
            List<ColumnStatistics> statistics = parts.stream().map(part -> switch (random.nextInt(6)) {
                case 0 -> ColumnStatistics.unknown(part.rowCount());
                case 1 -> ColumnStatistics.of(key.type(), ColumnArrays.concat(List.of(part.column(0), parts.getFirst().column(0)))).subset(part.rowCount());
                default -> ColumnStatistics.of(key.type(), part.column(0));
            }).toList();
            Optional<SortBound> cutoff = SortBound.cutoff(statistics.stream().flatMap(part -> SortBound.upperBounds(key, part).stream()).toList(), limit);
            List<Integer> kept = new ArrayList<>();
            for (int part = 0; part < parts.size(); part++) {
                if (cutoff.isEmpty() || SortBound.earliest(key, statistics.get(part)).compareTo(cutoff.orElseThrow()) <= 0) {
                    kept.addAll(SortedRows.rowNumbers(parts.get(part)));
                }
            }
            ruledOut += 200 - kept.size();
            assertThat(kept).as("seed %s", seed).containsAll(rows.sorted(rows.all()).subList(0, limit));
        }
        assertThat(ruledOut).isGreaterThan(5000);
    }

    @Test
    void testSortedFileIsReadInThreeZones()
            throws IOException
    {
        int rowCount = 1_000_000;
        long[] numbers = LongStream.range(0, rowCount).toArray();
        for (int nulls : List.of(4, 3 * 8192 - 4)) {
            RowMask present = RowMask.all(rowCount);
            present.retainIf(row -> row >= nulls);
            ByteSource bytes = write(List.of(INT64, INT64), RecordBatch.of(new LongArray(numbers, present.words()), new LongArray(numbers, null)), WriterOptions.defaults());
            for (boolean ascending : List.of(true, false)) {
                for (boolean nullsFirst : List.of(true, false)) {
                    Source source = new Source(bytes, 1, RowPredicate.TRUE, RowExclusions.NONE, true);
                    TopNSearch search = new TopNSearch(new SharedTopNThreshold(RowOrder.of(List.of(SortKey.of(0, INT64, ascending, nullsFirst))), 10), List.of(source));
                    while (search.advance()) {
                        assertThat(search.counters().rowsRead()).isLessThanOrEqualTo(3 * 8192);
                    }
                    assertThat(search.counters().rowsScanned()).isEqualTo(rowCount);
                    IntStream values = IntStream.range(0, 10).map(rank -> ascending ? nulls + rank : rowCount - 1 - rank);
                    assertThat(source.read(requireNonNull(search.selectedRows().get(0))))
                            .containsExactlyInAnyOrderElementsOf(IntStream.concat(IntStream.range(0, nullsFirst ? nulls : 0), values).limit(10).boxed().toList());
                }
            }
        }
    }

    private static ByteSource write(List<DataType> types, RecordBatch batch, WriterOptions options)
            throws IOException
    {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        QfcWriter writer = QfcWriter.create(out, Schema.of(IntStream.range(0, types.size()).mapToObj(column -> Field.of("c" + column, types.get(column))).toList()), options);
        writer.write(batch);
        writer.finish();
        return ByteSource.of("test", Slices.wrappedBuffer(out.toByteArray()));
    }

    private static final class Source
            implements SearchSource
    {
        private final ByteSource bytes;
        private final QfcFile file;
        private final ScanRequest keys;
        private final boolean described;

        Source(ByteSource bytes, int keyCount, RowPredicate filter, RowExclusions exclusions, boolean described)
                throws IOException
        {
            this.bytes = bytes;
            this.file = QfcFile.open(bytes);
            this.keys = ScanRequest.of(ScanRequest.of(file.schema()).columns().subList(0, keyCount)).withFilter(filter).withExclusions(exclusions);
            this.described = described;
        }

        @Override
        public RowRange rows()
        {
            return RowRange.of(0, file.rowCount());
        }

        @Override
        public ColumnStatistics statistics(int key)
        {
            return described ? file.statistics(FieldPath.of(key)) : ColumnStatistics.unknown(file.rowCount());
        }

        @Override
        public Opened open()
        {
            return new Opened(file.newScan().readers(file.segments(bytes, SegmentCache.NONE)), keys);
        }

        List<Integer> read(SelectedRows selected)
        {
            List<Integer> rowNumbers = new ArrayList<>();
            open().readers().scan(ScanRequest.of(file.schema()).withExclusions(selected), selected.span()).forEach(batch -> rowNumbers.addAll(SortedRows.rowNumbers(batch.load())));
            return rowNumbers;
        }
    }
}
