package io.qfc.format.compute.aggregate;

import com.google.common.collect.ImmutableList;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.List;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;

/// `count(x)`, or with no argument `count(*)`. It has no state of its own, because a [GroupTable] counts rows for every function.
public record Count(List<DataType> argumentTypes)
        implements AggregateFunction
{
    public static final Count ROWS = new Count(List.of());

    public Count
    {
        argumentTypes = ImmutableList.copyOf(argumentTypes);
        checkArgument(argumentTypes.size() <= 1, "count takes at most one argument");
    }

    /// Empty if the function does not take such arguments.
    public static Optional<AggregateFunction> bind(List<DataType> argumentTypes)
    {
        return argumentTypes.size() <= 1 ? Optional.of(new Count(argumentTypes)) : Optional.empty();
    }

    @Override
    public DataType resultType()
    {
        return DataType.Primitive.INT64;
    }

    @Override
    public String toSql(List<String> arguments)
    {
        return "count(%s)".formatted(arguments.isEmpty() ? "*" : arguments.getFirst());
    }

    @Override
    public boolean isNullWhenEmpty()
    {
        return false;
    }

    @Override
    public boolean ignoresWidening()
    {
        return true;
    }

    @Override
    public List<DataType> stateTypes()
    {
        return List.of();
    }

    @Override
    public Accumulator newAccumulator()
    {
        return new CountAccumulator();
    }

    @Override
    public boolean isAnsweredBy(List<ColumnStatistics> arguments)
    {
        return true;
    }

    /// The table keeps a count of nulls for an argument, besides the count of rows that it always keeps.
    @Override
    public double estimatedBytes(double rowCount, double groupCount, List<ColumnEstimate> arguments)
    {
        return argumentTypes.isEmpty() ? 0 : groupCount * MemoryEstimates.LONG_STATE_BYTES;
    }

    private static final class CountAccumulator
            implements Accumulator
    {
        @Override
        public void grow(int capacity) {}

        @Override
        public void add(int[] groups, RecordBatch arguments) {}

        @Override
        public List<ColumnArray> exportState(int groupCount)
        {
            return List.of();
        }

        @Override
        public void mergeState(int[] groups, RecordBatch state) {}

        @Override
        public FlatArray results(int firstGroup, long[] rowCounts)
        {
            return new LongArray(rowCounts, null);
        }

        @Override
        public long retainedBytes()
        {
            return 0;
        }
    }
}
