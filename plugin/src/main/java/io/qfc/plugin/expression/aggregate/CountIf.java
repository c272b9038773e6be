package io.qfc.plugin.expression.aggregate;

import io.qfc.format.array.ByteArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.compute.aggregate.Accumulator;
import io.qfc.format.compute.aggregate.AggregateFunction;
import io.qfc.format.compute.aggregate.ColumnEstimate;
import io.qfc.format.compute.aggregate.ConstantColumns;
import io.qfc.format.compute.aggregate.MemoryEstimates;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

import static io.airlift.slice.SizeOf.sizeOf;
import static io.qfc.format.schema.DataType.Primitive.BOOLEAN;
import static io.qfc.format.schema.DataType.Primitive.INT64;

/// `count_if(x)`.
record CountIf()
        implements AggregateFunction
{
    static Optional<AggregateFunction> bind(List<DataType> argumentTypes)
    {
        return argumentTypes.equals(List.of(BOOLEAN)) ? Optional.of(new CountIf()) : Optional.empty();
    }

    @Override
    public List<DataType> argumentTypes()
    {
        return List.of(BOOLEAN);
    }

    @Override
    public DataType resultType()
    {
        return INT64;
    }

    @Override
    public String toSql(List<String> arguments)
    {
        return "count_if(%s)".formatted(arguments.getFirst());
    }

    @Override
    public boolean isNullWhenEmpty()
    {
        return false;
    }

    @Override
    public List<DataType> stateTypes()
    {
        return List.of(INT64);
    }

    @Override
    public Accumulator newAccumulator()
    {
        return new TrueCounts();
    }

    @Override
    public boolean isAnsweredBy(List<ColumnStatistics> arguments)
    {
        return ConstantColumns.nonNullValue(BOOLEAN, arguments.getFirst()).isPresent();
    }

    @Override
    public double estimatedBytes(double rowCount, double groupCount, List<ColumnEstimate> arguments)
    {
        return groupCount * MemoryEstimates.LONG_STATE_BYTES;
    }

    /// A boolean is a byte of zero or one, so values and partial counts are both simply added.
    private static final class TrueCounts
            implements Accumulator
    {
        private long[] counts = {};

        @Override
        public void grow(int capacity)
        {
            counts = Arrays.copyOf(counts, capacity);
        }

        @Override
        public void add(int[] groups, RecordBatch arguments)
        {
            byte[] values = ((ByteArray) arguments.column(0).flatten()).values();
            for (int row = 0; row < groups.length; row++) {
                counts[groups[row]] += values[row];
            }
        }

        @Override
        public void add(int group, RecordBatch arguments)
        {
            int count = 0;
            for (byte value : ((ByteArray) arguments.column(0).flatten()).values()) {
                count += value;
            }
            counts[group] += count;
        }

        @Override
        public void addStatistics(int group, List<ColumnStatistics> arguments)
        {
            ColumnStatistics values = arguments.getFirst();
            long value = ((IntegerArray) ConstantColumns.nonNullValue(BOOLEAN, values).orElseThrow()).get(0);
            counts[group] += value * (values.rowCount() - values.nullCount().exactValue().orElseThrow());
        }

        @Override
        public List<ColumnArray> exportState(int groupCount)
        {
            return List.of(new LongArray(Arrays.copyOf(counts, groupCount), null));
        }

        @Override
        public void mergeState(int[] groups, RecordBatch state)
        {
            long[] parts = ((LongArray) state.column(0).flatten()).values();
            for (int row = 0; row < groups.length; row++) {
                counts[groups[row]] += parts[row];
            }
        }

        @Override
        public FlatArray results(int firstGroup, long[] rowCounts)
        {
            return new LongArray(Arrays.copyOfRange(counts, firstGroup, firstGroup + rowCounts.length), null);
        }

        @Override
        public long retainedBytes()
        {
            return sizeOf(counts);
        }
    }
}
