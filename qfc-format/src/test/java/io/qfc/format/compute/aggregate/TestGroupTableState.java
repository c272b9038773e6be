package io.qfc.format.compute.aggregate;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestGroupTableState
{
    private static final List<DataType> TYPES = List.of(INT64, INT64, INT64);
    private static final int DAY = 0;
    private static final int SHOP = 1;
    private static final int AMOUNT = 2;

    private static final Aggregate SUM = Aggregate.of(new Sum(INT64), AMOUNT);
    private static final Aggregate AVERAGE = Aggregate.of(new Average(new Sum(INT64)), AMOUNT);
    private static final Aggregate COUNT = Aggregate.of(new Count(List.of(INT64)), AMOUNT);
    private static final Aggregate COUNT_DISTINCT = Aggregate.of(new CountDistinct(INT64), AMOUNT);
    private static final Aggregate MAX = Aggregate.of(MinMax.max(INT64), AMOUNT);

    private static final RecordBatch SALES = RecordBatch.of(
            longs(10L, 10L, 11L, 20L, 20L),
            longs(1L, 2L, 1L, 1L, 2L),
            longs(5L, null, 7L, 5L, null));

    @Test
    void testSumAverageAndCountShareTheirState()
    {
        assertThat(byDayAndShop(SUM, AVERAGE, COUNT, Aggregate.COUNT_ROWS).stateTypes()).isEqualTo(byDayAndShop(SUM).stateTypes());
        assertThat(byDayAndShop(SUM, MAX).stateTypes()).hasSize(byDayAndShop(SUM).stateTypes().size() + 1);
    }

    @Test
    void testOtherAggregatesAreDerivedFromTheState()
    {
        Aggregation source = byDayAndShop(MAX, SUM);
        GroupTable table = new GroupTable(new Aggregation(TYPES, List.of(SHOP), List.of(Aggregate.COUNT_ROWS, COUNT, AVERAGE, MAX)));
        table.mergeState(source, export(source, SALES));

        assertThat(rows(table.results())).containsExactlyInAnyOrder(
                Arrays.asList(1L, 3L, 3L, Double.doubleToRawLongBits(17.0 / 3), 7L),
                Arrays.asList(2L, 2L, 0L, null, null));
    }

    @Test
    void testKeysCanBeReplacedWithCoarserOnes()
    {
        Aggregation daily = new Aggregation(TYPES, List.of(DAY), List.of(SUM, COUNT_DISTINCT));
        RecordBatch state = export(daily, SALES);
        List<ColumnArray> columns = new ArrayList<>(state.columns());
        long[] days = ((LongArray) columns.getFirst().flatten()).values();
        columns.set(0, new LongArray(Arrays.stream(days).map(day -> day / 10).toArray(), null));

        GroupTable table = new GroupTable(daily);
        table.mergeState(daily, new RecordBatch(state.rowCount(), columns));
        assertThat(rows(table.results())).containsExactlyInAnyOrder(List.of(1L, 12L, 2L), List.of(2L, 5L, 1L));
    }

    @Test
    void testStateThatCannotServeIsRefused()
    {
        Aggregation source = new Aggregation(TYPES, List.of(DAY), List.of(SUM));
        RecordBatch state = export(source, SALES);
        for (Aggregation target : List.of(
                byDayAndShop(SUM),
                new Aggregation(TYPES, List.of(DAY), List.of(MAX)),
                new Aggregation(TYPES, List.of(DAY), List.of(Aggregate.of(new Sum(INT64), SHOP))),
                new Aggregation(TYPES, List.of(DAY), List.of(Aggregate.of(new Count(List.of(INT64)), SHOP))),
                new Aggregation(List.of(FLOAT64, INT64, INT64), List.of(DAY), List.of(SUM)))) {
            assertThat(target.canMergeStateOf(source)).as("%s", target).isFalse();
            assertThatThrownBy(() -> new GroupTable(target).mergeState(source, state)).hasMessageContaining("cannot be computed from the state of");
        }
        assertThat(byDayAndShop(Aggregate.COUNT_ROWS).canMergeStateOf(byDayAndShop())).isFalse();
        assertThatThrownBy(() -> new GroupTable(source).mergeState(source, SALES)).hasMessageStartingWith("the partial state has columns of");
    }

    @Test
    void testPartialSumsNeedNotFit()
    {
        Aggregation total = new Aggregation(List.of(INT64), List.of(), List.of(Aggregate.of(new Sum(INT64), 0)));
        GroupTable table = new GroupTable(total);
        table.mergeState(total, export(total, RecordBatch.of(longs(Long.MAX_VALUE, Long.MAX_VALUE, 3L))));
        table.mergeState(total, export(total, RecordBatch.of(longs(-Long.MAX_VALUE, -Long.MAX_VALUE))));
        assertThat(rows(table.results())).containsExactly(List.of(3L));
    }

    @Test
    void testExportedStateDoesNotChangeWithItsTable()
    {
        Aggregation aggregation = new Aggregation(TYPES, List.of(), List.of(Aggregate.COUNT_ROWS, COUNT, SUM, COUNT_DISTINCT, MAX));
        GroupTable table = new GroupTable(aggregation);
        table.add(SALES);
        RecordBatch state = table.exportState();
        table.add(RecordBatch.of(longs(1L, 1L), longs(1L, 1L), longs(100L, null)));

        GroupTable copy = new GroupTable(aggregation);
        copy.mergeState(aggregation, state);
        assertThat(rows(copy.results())).containsExactly(List.of(5L, 3L, 17L, 2L, 7L));
    }

    @Test
    void testDividedPassesEachMergeTheirOwnPartition()
    {
        // With few groups it is the distinct values that are partitioned, and with many it is the groups
        for (int groups : new int[] {2, 500}) {
            RecordBatch input = RecordBatch.of(
                    new LongArray(LongStream.range(0, 500).map(row -> row % groups).toArray(), null),
                    new LongArray(new long[500], null),
                    new LongArray(LongStream.range(0, 500).map(row -> row % 301).toArray(), null));
            Aggregation aggregation = byDayAndShop(COUNT, SUM, COUNT_DISTINCT);
            GroupTable whole = new GroupTable(aggregation);
            whole.add(input);

            MultiPassAggregation passes = new MultiPassAggregation(aggregation);
            passes.divide(List.of(whole), 0.3);
            List<List<@Nullable Long>> rows = new ArrayList<>();
            int passCount = 0;
            while (!passes.isFinished()) {
                GroupTable table = passes.newTable();
                table.mergeState(aggregation, whole.exportState());
                assertThatThrownBy(table::exportState).hasMessage("the table holds the state of only a part of its input");
                rows.addAll(rows(passes.complete(List.of(table))));
                passCount++;
            }
            assertThat(passCount).isEqualTo(4);
            assertThat(rows).containsExactlyInAnyOrderElementsOf(rows(whole.results()));
        }
    }

    @Test
    void testCompletedPassCannotBeExported()
    {
        MultiPassAggregation passes = new MultiPassAggregation(byDayAndShop(COUNT_DISTINCT));
        GroupTable table = passes.newTable();
        table.add(SALES);
        assertThat(table.exportState().rowCount()).isEqualTo(5);
        passes.complete(List.of(table));
        assertThatThrownBy(table::exportState).isInstanceOf(IllegalStateException.class);
    }

    private static Aggregation byDayAndShop(Aggregate... aggregates)
    {
        return new Aggregation(TYPES, List.of(DAY, SHOP), List.of(aggregates));
    }

    private static RecordBatch export(Aggregation aggregation, RecordBatch input)
    {
        GroupTable table = new GroupTable(aggregation);
        table.add(input);
        return table.exportState();
    }

    private static FlatArray longs(@Nullable Long... values)
    {
        return ColumnArrays.of(PhysicalType.LONG, Stream.of(values).<@Nullable Scalar>map(value -> value == null ? null : Scalar.of(value)).toList());
    }

    private static List<List<@Nullable Long>> rows(Iterator<RecordBatch> batches)
    {
        List<List<@Nullable Long>> rows = new ArrayList<>();
        batches.forEachRemaining(batch -> {
            for (int row = 0; row < batch.rowCount(); row++) {
                List<@Nullable Long> values = new ArrayList<>();
                for (ColumnArray column : batch.columns()) {
                    values.add(column.scalar(row) instanceof Scalar.Narrow(long value) ? Long.valueOf(value) : null);
                }
                rows.add(values);
            }
        });
        return rows;
    }
}
