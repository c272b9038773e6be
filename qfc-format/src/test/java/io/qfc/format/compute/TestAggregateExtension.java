package io.qfc.format.compute;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.compute.aggregate.Accumulator;
import io.qfc.format.compute.aggregate.Aggregate;
import io.qfc.format.compute.aggregate.AggregateFunction;
import io.qfc.format.compute.aggregate.Aggregation;
import io.qfc.format.compute.aggregate.ColumnEstimate;
import io.qfc.format.compute.aggregate.GroupTable;
import io.qfc.format.compute.aggregate.MemoryEstimates;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

import static io.airlift.slice.SizeOf.sizeOf;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

/// Implements a function with a parameter and two arguments from outside the package, and so with only its public types.
final class TestAggregateExtension
{
    private static final List<DataType> TYPES = List.of(INT64, INT64, INT64);
    private static final int KEY = 0;
    private static final int VALUE = 1;
    private static final int WEIGHT = 2;

    @Test
    void testParametersAndArgumentOrderKeepAggregatesApart()
    {
        Aggregation aggregation = new Aggregation(TYPES, List.of(), List.of(
                Aggregate.of(new WeightAbove(1), VALUE, WEIGHT),
                Aggregate.of(new WeightAbove(2), VALUE, WEIGHT),
                Aggregate.of(new WeightAbove(1), WEIGHT, VALUE),
                Aggregate.of(new WeightAbove(1), VALUE, WEIGHT)));
        GroupTable part = new GroupTable(aggregation);
        part.add(RecordBatch.of(longs(0L, 0L, 0L), longs(1L, 2L, 3L), longs(100L, 20L, 3L)));
        GroupTable table = new GroupTable(aggregation);
        table.mergeState(aggregation, part.exportState());

        assertThat(table.results().next().columns()).map(column -> column.scalar(0))
                .containsExactly(Scalar.of(23), Scalar.of(3), Scalar.of(6), Scalar.of(23));
        // The row count, two counts of skipped rows, and three states, because the last aggregate repeats the first
        assertThat(aggregation.stateTypes()).hasSize(6);
    }

    @Test
    void testOnlyTheDeclaredNullsAreSkipped()
    {
        GroupTable table = new GroupTable(new Aggregation(TYPES, List.of(KEY), List.of(Aggregate.of(new WeightAbove(-1), VALUE, WEIGHT))));
        table.add(RecordBatch.of(longs(0L, 0L, 0L, 1L), longs(5L, null, 5L, null), longs(10L, 100L, null, 1000L)));

        ColumnArray results = table.results().next().column(1);
        assertThat(results.scalar(0)).isEqualTo(Scalar.of(11));
        assertThat(results.scalar(1)).isNull();
    }

    @Test
    void testStatisticsOfOneArgumentAreNotTrustedWhereAnotherHasNulls()
    {
        Aggregation aggregation = new Aggregation(TYPES, List.of(), List.of(Aggregate.of(new WeightAbove(0), VALUE, WEIGHT)));
        assertThat(aggregation.isAnsweredBy(statistics(longs(1L, null), longs(10L, 20L)))).isFalse();
        assertThat(aggregation.isAnsweredBy(statistics(longs(null, null), longs(10L, 20L)))).isTrue();

        GroupTable table = new GroupTable(aggregation);
        table.add(2, _ -> fail("a column was fetched"), statistics(longs(1L, 2L), longs(10L, 20L)));
        assertThat(table.results().next().column(0).scalar(0)).isEqualTo(Scalar.of(30));
    }

    private static IntFunction<ColumnStatistics> statistics(FlatArray values, FlatArray weights)
    {
        return column -> ColumnStatistics.of(INT64, column == VALUE ? values : weights);
    }

    private static FlatArray longs(@Nullable Long... values)
    {
        return ColumnArrays.of(PhysicalType.LONG, Stream.of(values).<@Nullable Scalar>map(value -> value == null ? null : Scalar.of(value)).toList());
    }

    /// The total weight of the rows whose value is above a threshold. A null weight counts as one.
    private record WeightAbove(long threshold)
            implements AggregateFunction
    {
        @Override
        public List<DataType> argumentTypes()
        {
            return List.of(INT64, INT64);
        }

        @Override
        public DataType resultType()
        {
            return INT64;
        }

        @Override
        public String toSql(List<String> arguments)
        {
            return "weight_above(%s, %s)".formatted(String.join(", ", arguments), threshold);
        }

        @Override
        public boolean skipsNull(int argument)
        {
            return argument == 0;
        }

        @Override
        public List<DataType> stateTypes()
        {
            return List.of(INT64);
        }

        @Override
        public Accumulator newAccumulator()
        {
            return new WeightAccumulator(threshold);
        }

        @Override
        public boolean isAnsweredBy(List<ColumnStatistics> arguments)
        {
            boolean allAbove = arguments.getFirst().min().boundValue().orElse(null) instanceof Scalar.Narrow(long min) && min > threshold;
            return allAbove && !arguments.getLast().mayHaveNulls() && arguments.getLast().sum().exactValue().isPresent();
        }

        @Override
        public double estimatedBytes(double rowCount, double groupCount, List<ColumnEstimate> arguments)
        {
            return groupCount * MemoryEstimates.LONG_STATE_BYTES;
        }
    }

    private static final class WeightAccumulator
            implements Accumulator
    {
        private final long threshold;
        private long[] totals = {};

        WeightAccumulator(long threshold)
        {
            this.threshold = threshold;
        }

        @Override
        public void grow(int capacity)
        {
            totals = Arrays.copyOf(totals, capacity);
        }

        @Override
        public void add(int[] groups, RecordBatch arguments)
        {
            LongArray values = (LongArray) arguments.column(0).flatten();
            LongArray weights = (LongArray) arguments.column(1).flatten();
            for (int row = 0; row < groups.length; row++) {
                if (values.get(row) > threshold) {
                    totals[groups[row]] += weights.isNull(row) ? 1 : weights.get(row);
                }
            }
        }

        @Override
        public void addStatistics(int group, List<ColumnStatistics> arguments)
        {
            totals[group] += arguments.getLast().sum().exactValue().orElseThrow().longValueExact();
        }

        @Override
        public List<ColumnArray> exportState(int groupCount)
        {
            return List.of(new LongArray(Arrays.copyOf(totals, groupCount), null));
        }

        @Override
        public void mergeState(int[] groups, RecordBatch state)
        {
            LongArray parts = (LongArray) state.column(0).flatten();
            for (int row = 0; row < groups.length; row++) {
                totals[groups[row]] += parts.get(row);
            }
        }

        @Override
        public FlatArray results(int firstGroup, long[] rowCounts)
        {
            return new LongArray(Arrays.copyOfRange(totals, firstGroup, firstGroup + rowCounts.length), null);
        }

        @Override
        public long retainedBytes()
        {
            return sizeOf(totals);
        }
    }
}
