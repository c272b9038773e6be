package io.qfc.format.file;

import com.google.common.primitives.Longs;
import io.airlift.slice.Slices;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.StructArray;
import io.qfc.format.encoding.EncodingRegistry;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.layout.LayoutRegistry;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.scan.ScanCounters;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Member;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.ByteSource;
import io.qfc.format.segment.SegmentCache;
import org.junit.jupiter.api.Test;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;

import static org.assertj.core.api.Assertions.assertThat;

final class TestBloomFilters
{
    private static final DataType INT64 = DataType.Primitive.INT64;
    private static final int ZONE_ROWS = 8192;
    /// More than one group of filters, the last zone being short.
    private static final int ROWS = 40 * ZONE_ROWS + 100;
    private static final FieldPath NESTED = FieldPath.of(1, 0);

    private static final long[] VALUES = new Random(7).longs(ROWS).map(value -> value & -2).toArray();

    @Test
    void testLookupsSkipZonesAndLoseNoRow()
            throws IOException
    {
        for (Arrangement arrangement : Arrangement.values()) {
            ByteSource bytes = write(WriterOptions.builder().arrangement(arrangement).rowGroupRows(100_000).bloomFilters(Set.of(FieldPath.of(0), NESTED)).build());
            FileVerifier.verify(bytes);
            for (FieldPath path : List.of(FieldPath.of(0), NESTED)) {
                for (int row = 1; row < ROWS; row += row + 5000 < ROWS ? 4999 : 99) {
                    List<Long> found = new ArrayList<>();
                    ScanCounters counters = scan(bytes, LayoutRegistry.standard(), path, ValueSet.of(INT64, ValueRange.equalTo(Scalar.of(VALUES[row]))), found);
                    assertThat(found).isEqualTo(row % 10 == 0 ? List.of() : List.of((long) row));
                    assertThat(ROWS - counters.rowsSkipped()).isLessThanOrEqualTo(3 * ZONE_ROWS);
                }
            }
        }
    }

    @Test
    void testFalseMatchesAreRare()
            throws IOException
    {
        ByteSource bytes = write(WriterOptions.builder().bloomFilters(Set.of(FieldPath.of(0))).build());
        long rowsTested = 0;
        for (long value = 1; value < 1000; value += 2) {
            rowsTested += ROWS - scan(bytes, LayoutRegistry.standard(), FieldPath.of(0), ValueSet.of(INT64, ValueRange.equalTo(Scalar.of(value))), new ArrayList<>()).rowsSkipped();
        }
        assertThat(rowsTested / (500.0 * ROWS)).isLessThan(0.002);
    }

    @Test
    void testListsNullsAndTheSwitch()
            throws IOException
    {
        ByteSource bytes = write(WriterOptions.builder().bloomFilters(Set.of(FieldPath.of(0))).build());
        List<ValueRange> values = LongStream.of(VALUES[5], VALUES[ROWS - 1], 1).sorted().mapToObj(value -> ValueRange.equalTo(Scalar.of(value))).toList();

        List<Long> found = new ArrayList<>();
        assertThat(scan(bytes, LayoutRegistry.standard(), FieldPath.of(0), new ValueSet(INT64, values, false, false), found).zonesSkipped()).isEqualTo(39);
        assertThat(scan(bytes, LayoutRegistry.standard().ignoringBloomFilters(), FieldPath.of(0), new ValueSet(INT64, values, false, false), found).zonesSkipped()).isZero();
        assertThat(found).containsExactly(5L, ROWS - 1L, 5L, ROWS - 1L);

        found.clear();
        scan(bytes, LayoutRegistry.standard(), FieldPath.of(0), new ValueSet(INT64, values, true, false), found);
        assertThat(found).hasSize(Math.ceilDiv(ROWS, 10) + 2);
    }

    private static ByteSource write(WriterOptions options)
            throws IOException
    {
        RowMask present = RowMask.all(ROWS);
        present.retainIf(row -> row % 10 != 0);
        LongArray values = new LongArray(VALUES, present.words());
        RecordBatch batch = RecordBatch.of(values, new StructArray(ROWS, List.of(values), null));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        QfcWriter writer = QfcWriter.create(out, Schema.of(Field.of("id", INT64), Field.of("row", new DataType.Struct(List.of(Member.of("id", INT64))))), options);
        for (int row = 0; row < ROWS; row += 5000) {
            writer.write(batch.slice(row, Math.min(5000, ROWS - row)));
        }
        writer.finish();
        return ByteSource.of("test", Slices.wrappedBuffer(out.toByteArray()));
    }

    private static ScanCounters scan(ByteSource bytes, LayoutRegistry layouts, FieldPath path, ValuePredicate predicate, List<Long> found)
            throws IOException
    {
        QfcFile file = QfcFile.open(bytes);
        RangeScan scan = file.newScan(layouts, EncodingRegistry.standard())
                .scan(file.segments(bytes, SegmentCache.NONE), ScanRequest.of(List.of()).withFilter(RowPredicate.test(path, INT64, predicate)), RowRange.of(0, ROWS));
        scan.forEach(batch -> found.addAll(Longs.asList(batch.rowPositions())));
        return scan.counters();
    }
}
