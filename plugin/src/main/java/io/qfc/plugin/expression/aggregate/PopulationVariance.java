package io.qfc.plugin.expression.aggregate;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.compute.aggregate.Accumulator;
import io.qfc.format.compute.aggregate.AggregateFunction;
import io.qfc.format.compute.aggregate.ColumnEstimate;
import io.qfc.format.compute.aggregate.MemoryEstimates;
import io.qfc.format.schema.DataType;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

import static io.airlift.slice.SizeOf.sizeOf;
import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.qfc.format.schema.DataType.Primitive.INT16;
import static io.qfc.format.schema.DataType.Primitive.INT32;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static io.qfc.format.schema.DataType.Primitive.INT8;

/// `var_pop(x)`, from whose state every [Dispersion] is computed. As in the engine, its last digits depend on the order of rows.
record PopulationVariance(DataType type)
        implements AggregateFunction
{
    private static final List<DataType> STATE_TYPES = List.of(INT64, FLOAT64, FLOAT64);

    static Optional<AggregateFunction> bind(List<DataType> argumentTypes)
    {
        boolean accepted = argumentTypes.size() == 1 && List.<DataType>of(INT8, INT16, INT32, INT64, FLOAT64).contains(argumentTypes.getFirst());
        return accepted ? Optional.of(new PopulationVariance(argumentTypes.getFirst())) : Optional.empty();
    }

    @Override
    public List<DataType> argumentTypes()
    {
        return List.of(type);
    }

    @Override
    public DataType resultType()
    {
        return FLOAT64;
    }

    @Override
    public String toSql(List<String> arguments)
    {
        return "var_pop(%s)".formatted(arguments.getFirst());
    }

    @Override
    public boolean ignoresWidening()
    {
        return true;
    }

    @Override
    public List<DataType> stateTypes()
    {
        return STATE_TYPES;
    }

    @Override
    public Accumulator newAccumulator()
    {
        return new Moments(type == FLOAT64);
    }

    @Override
    public double estimatedBytes(double rowCount, double groupCount, List<ColumnEstimate> arguments)
    {
        return groupCount * STATE_TYPES.size() * MemoryEstimates.LONG_STATE_BYTES;
    }

    /// The count, the mean and the sum of squared distances from the mean, kept by Welford's method and merged by Chan's.
    /// Sums of squares would be quicker, but lose every digit where the values lie close together and far from zero.
    static final class Moments
            implements Accumulator
    {
        private final boolean floatingPoint;
        private long[] counts = {};
        private double[] means = {};
        private double[] squaredDistances = {};

        Moments(boolean floatingPoint)
        {
            this.floatingPoint = floatingPoint;
        }

        @Override
        public void grow(int capacity)
        {
            counts = Arrays.copyOf(counts, capacity);
            means = Arrays.copyOf(means, capacity);
            squaredDistances = Arrays.copyOf(squaredDistances, capacity);
        }

        @Override
        public void add(int[] groups, RecordBatch arguments)
        {
            long[] values = longs(arguments.column(0));
            for (int row = 0; row < groups.length; row++) {
                int group = groups[row];
                double value = floatingPoint ? Double.longBitsToDouble(values[row]) : (double) values[row];
                double distance = value - means[group];
                counts[group]++;
                means[group] += distance / counts[group];
                squaredDistances[group] += distance * (value - means[group]);
            }
        }

        @Override
        public List<ColumnArray> exportState(int groupCount)
        {
            return List.of(
                    new LongArray(Arrays.copyOf(counts, groupCount), null),
                    doubles(groupCount, group -> means[group]),
                    doubles(groupCount, group -> squaredDistances[group]));
        }

        @Override
        public void mergeState(int[] groups, RecordBatch state)
        {
            long[] partCounts = longs(state.column(0));
            long[] partMeans = longs(state.column(1));
            long[] partDistances = longs(state.column(2));
            for (int row = 0; row < groups.length; row++) {
                int group = groups[row];
                double distance = Double.longBitsToDouble(partMeans[row]) - means[group];
                double partShare = (double) partCounts[row] / (counts[group] + partCounts[row]);
                // The count comes first, so that a huge distance from the mean of no rows does not overflow.
                squaredDistances[group] += Double.longBitsToDouble(partDistances[row]) + counts[group] * partShare * distance * distance;
                means[group] += partShare * distance;
                counts[group] += partCounts[row];
            }
        }

        @Override
        public FlatArray results(int firstGroup, long[] rowCounts)
        {
            return doubles(rowCounts.length, i -> variance(firstGroup + i, 0));
        }

        /// @param lostDegrees of freedom: none for a population, and one for a sample
        double variance(int group, int lostDegrees)
        {
            return squaredDistances[group] / (counts[group] - lostDegrees);
        }

        @Override
        public long retainedBytes()
        {
            return sizeOf(counts) + sizeOf(means) + sizeOf(squaredDistances);
        }

        private static long[] longs(ColumnArray column)
        {
            return ((IntegerArray) column.flatten()).toLongs();
        }

        static LongArray doubles(int length, IntToDoubleFunction values)
        {
            return new LongArray(IntStream.range(0, length).mapToDouble(values).mapToLong(Double::doubleToRawLongBits).toArray(), null);
        }
    }
}
