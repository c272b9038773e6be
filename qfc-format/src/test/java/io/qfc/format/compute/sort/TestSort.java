package io.qfc.format.compute.sort;

import com.google.common.primitives.Ints;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestSort
{
    @Test
    void testSortIsStableAndAgreesWithComparison()
    {
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed);
            int rowCount = random.nextInt(1 << random.nextInt(12));
            SortedRows rows = new SortedRows(random, rowCount);
            RecordBatch batch = rows.batch(0, rowCount);
            RowOrder order = rows.order();
            assertThat(Ints.asList(order.sort(batch))).as("seed %s, %s", seed, rows.keys()).isEqualTo(rows.sorted(rows.all()));
            for (int row = 1; row < rowCount; row++) {
                assertThat(Integer.signum(order.compare(batch, row - 1, batch, row))).isEqualTo(Integer.signum(rows.compareRows(row - 1, row)));
            }
        }
    }

    @Test
    void testNanFollowsTheNullOrderAndTheDirection()
    {
        RecordBatch batch = RecordBatch.of(ColumnArrays.of(PhysicalType.LONG, Arrays.asList(number(1), null, number(Double.NaN), number(0.0), number(-0.0))));
        assertThat(sortDoubles(batch, true, false)).containsExactly(3, 4, 0, 2, 1);
        assertThat(sortDoubles(batch, true, true)).containsExactly(1, 2, 3, 4, 0);
        assertThat(sortDoubles(batch, false, false)).containsExactly(2, 0, 3, 4, 1);
        assertThat(sortDoubles(batch, false, true)).containsExactly(1, 0, 3, 4, 2);
    }

    private static Scalar number(double value)
    {
        return Scalar.of(Double.doubleToRawLongBits(value));
    }

    private static int[] sortDoubles(RecordBatch batch, boolean ascending, boolean nullsFirst)
    {
        return RowOrder.of(List.of(SortKey.of(0, DataType.Primitive.FLOAT64, ascending, nullsFirst))).sort(batch);
    }

    @Test
    void testTopN()
    {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            SortedRows rows = new SortedRows(random, random.nextInt(1, 1000));
            int limit = 1 + random.nextInt(1 << random.nextInt(11));
            TopN top = new TopN(rows.order(), limit);
            rows.batches(100).forEach(top::add);
            assertThat(SortedRows.rowNumbers(top.result().orElseThrow())).as("seed %s, %s", seed, rows.keys()).isEqualTo(rows.sorted(rows.all()).stream().limit(limit).toList());
        }
        assertThat(new TopN(RowOrder.of(List.of(SortKey.of(0, DataType.Primitive.INT64, true, true))), 1).result()).isEmpty();
    }

    @Test
    void testSpilling(@TempDir Path directory)
            throws IOException
    {
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed);
            SortedRows rows = new SortedRows(random, 1500);
            List<Integer> sorted = new ArrayList<>();
            try (ExternalSort sort = new ExternalSort(rows.types(), rows.order(), seed % 8 == 0 ? 1000 : 60_000, directory)) {
                for (RecordBatch batch : rows.batches(300)) {
                    sort.add(batch);
                }
                assertThat(sort.spilledBytes()).isPositive();
                sort.drain(batch -> sorted.addAll(SortedRows.rowNumbers(batch)));
                assertThat(sort.spilledBytes()).isZero();
                assertThat(sort.retainedBytes()).isZero();
            }
            rows.assertSameKeys(sorted, rows.sorted(rows.all()));
        }
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void testMemoryStaysBoundedAndClosingFreesTheDisk(@TempDir Path directory)
            throws IOException
    {
        Random random = new Random(1);
        long bound = 4 << 20;
        ExternalSort sort = new ExternalSort(List.of(DataType.Primitive.INT64), RowOrder.of(List.of(SortKey.of(0, DataType.Primitive.INT64, true, true))), bound, directory);
        for (int batch = 0; batch < 100; batch++) {
            sort.add(RecordBatch.of(new LongArray(random.longs(8192).toArray(), null)));
            assertThat(sort.retainedBytes()).isBetween(8192L * Long.BYTES, bound + bound / 8);
        }
        assertThat(sort.spilledBytes()).isGreaterThan(bound);
        sort.close();
        assertThat(sort.spilledBytes()).isZero();
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void testTypesWithoutOrderAreRefused()
    {
        for (DataType type : List.of(SortedRows.BY_LENGTH, new DataType.MapOf(DataType.Primitive.INT32, DataType.Primitive.INT32, true))) {
            assertThatThrownBy(() -> RowOrder.of(List.of(SortKey.of(0, DataType.ListOf.of(type), true, true)))).hasMessage(type + " has no order");
        }
    }
}
