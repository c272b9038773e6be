package io.qfc.format.compute.aggregate;

import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.List;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;

/// `count(DISTINCT x)`. Its state is the list of each group's distinct values, in no particular order.
public record CountDistinct(DataType type)
        implements AggregateFunction
{
    public CountDistinct
    {
        checkArgument(ValueOrder.of(type).isPresent(), "cannot count the distinct values of %s", type);
    }

    /// Empty if the function does not take such arguments.
    public static Optional<AggregateFunction> bind(List<DataType> argumentTypes)
    {
        if (argumentTypes.size() != 1 || ValueOrder.of(argumentTypes.getFirst()).isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new CountDistinct(argumentTypes.getFirst()));
    }

    @Override
    public List<DataType> argumentTypes()
    {
        return List.of(type);
    }

    @Override
    public DataType resultType()
    {
        return DataType.Primitive.INT64;
    }

    @Override
    public String toSql(List<String> arguments)
    {
        return "count(DISTINCT %s)".formatted(arguments.getFirst());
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
        return List.of(DataType.ListOf.of(type));
    }

    @Override
    public Accumulator newAccumulator()
    {
        return new DistinctValuesAccumulator(new Count(List.of(type)));
    }

    @Override
    public boolean isAnsweredBy(List<ColumnStatistics> arguments)
    {
        return ConstantColumns.nonNullValue(type, arguments.getFirst()).isPresent();
    }

    /// The accumulator has one map of the values, and another of the pairs of a group and a value.
    @Override
    public double estimatedBytes(double rowCount, double groupCount, List<ColumnEstimate> arguments)
    {
        double valueCount = Math.min(rowCount, arguments.getFirst().distinctValues());
        double pairCount = Math.min(rowCount, groupCount * valueCount);
        return 2 * MemoryEstimates.ID_MAP_BYTES
                + valueCount * MemoryEstimates.entryBytes(type, arguments.getFirst())
                + pairCount * MemoryEstimates.NARROW_ENTRY_BYTES;
    }
}
