package io.qfc.format.compute;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.compute.aggregate.RowGrouper;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import org.junit.jupiter.api.Test;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static com.google.common.collect.MoreCollectors.onlyElement;
import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static org.assertj.core.api.Assertions.assertThat;

final class TestRowGrouper
{
    private static final int BATCH_ROWS = 4000;
    private static final List<DataType> TYPES = List.of(INT64, FLOAT64, INT64);

    @Test
    void testFewGroupsComeAsConstants()
    {
        List<RecordBatch> batches = regroup(2);
        assertThat(batches).hasSize(2 * 4).allMatch(batch -> batch.column(1) instanceof ConstantArray && batch.column(2) instanceof ConstantArray);
        for (RecordBatch batch : batches) {
            assertThat(((LongArray) batch.column(0)).values()).isSorted();
        }
        assertThat(batches.stream().mapToLong(batch -> ((LongArray) batch.column(2).flatten()).get(0)).toArray()).isSorted();
    }

    @Test
    void testManyGroupsComeAsDictionaries()
    {
        RecordBatch batch = regroup(100).stream().collect(onlyElement());
        assertThat(((DictionaryArray) batch.column(1)).dictionary().length()).isEqualTo(4);
        assertThat(((DictionaryArray) batch.column(2)).dictionary().length()).isEqualTo(100);
        assertThat(((LongArray) batch.column(0)).values()).isSorted();
    }

    @Test
    void testBatchesThatNeedNoGrouping()
    {
        LongArray flat = new LongArray(new long[BATCH_ROWS], null);
        ColumnArray constant = new ConstantArray(new LongArray(new long[1], null), BATCH_ROWS);
        ColumnArray smallDictionary = new DictionaryArray(new int[BATCH_ROWS], new LongArray(new long[10], null));
        ColumnArray largeDictionary = new DictionaryArray(new int[BATCH_ROWS], flat);

        RowGrouper oneKey = new RowGrouper(TYPES, List.of(2));
        assertThat(oneKey.isGrouped(RecordBatch.of(flat, flat, constant))).isTrue();
        assertThat(oneKey.isGrouped(RecordBatch.of(flat, flat, smallDictionary))).isTrue();
        assertThat(oneKey.isGrouped(RecordBatch.of(flat, flat, largeDictionary))).isFalse();
        assertThat(oneKey.isGrouped(RecordBatch.of(constant, constant, flat))).isFalse();

        assertThat(new RowGrouper(List.of(INT64), List.of(0)).isGrouped(RecordBatch.of(smallDictionary))).isFalse();

        RowGrouper twoKeys = new RowGrouper(TYPES, List.of(1, 2));
        assertThat(twoKeys.isGrouped(RecordBatch.of(flat, constant, constant))).isTrue();
        assertThat(twoKeys.isGrouped(RecordBatch.of(flat, constant, smallDictionary))).isFalse();
    }

    /// Rows have an id, a key whose values are equal for grouping but not in their bits, and a key that rises. None may be lost or changed.
    @Test
    void testConstantTextCountsAsExpanded()
    {
        RowGrouper grouper = new RowGrouper(List.of(INT64, DataType.Utf8.UNBOUNDED), List.of(0));
        ColumnArray text = ColumnArrays.constant(DataType.Utf8.UNBOUNDED, Scalar.of(utf8Slice("x".repeat(1000))), BATCH_ROWS);
        grouper.add(RecordBatch.of(new LongArray(new long[BATCH_ROWS], null), text));
        assertThat(grouper.retainedBytes()).isGreaterThan(1000L * BATCH_ROWS);
    }

    private static List<RecordBatch> regroup(int risingValues)
    {
        List<Scalar> oddKeys = Arrays.asList(null, Scalar.of(0), Scalar.of(Double.doubleToRawLongBits(-0.0)), Scalar.of(Double.doubleToRawLongBits(Double.NaN)));
        Random random = new Random(1);
        int rowCount = 3 * BATCH_ROWS;
        RecordBatch input = RecordBatch.of(
                new LongArray(LongStream.range(0, rowCount).toArray(), null),
                ColumnArrays.of(PhysicalType.LONG, random.ints(rowCount, 0, oddKeys.size()).mapToObj(oddKeys::get).toList()),
                new LongArray(LongStream.range(0, rowCount).map(row -> row * risingValues / rowCount).toArray(), null));

        RowGrouper grouper = new RowGrouper(TYPES, List.of(2, 1));
        for (int first = 0; first < rowCount; first += BATCH_ROWS) {
            grouper.add(input.slice(first, BATCH_ROWS));
        }
        List<RecordBatch> batches = grouper.drain();
        assertThat(grouper.rowCount()).isZero();
        assertThat(batches.stream().mapToInt(RecordBatch::rowCount).sum()).isEqualTo(rowCount);
        assertThat(rows(RecordBatch.concat(batches)).equals(rows(input))).isTrue();
        return batches;
    }

    private static Set<List<Scalar>> rows(RecordBatch batch)
    {
        return IntStream.range(0, batch.rowCount()).mapToObj(row -> batch.columns().stream().map(column -> column.scalar(row)).toList()).collect(toImmutableSet());
    }
}
