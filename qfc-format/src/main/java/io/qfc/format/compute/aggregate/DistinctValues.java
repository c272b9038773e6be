package io.qfc.format.compute.aggregate;

import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;

import java.util.List;

import static com.google.common.base.Preconditions.checkArgument;

/// `f(DISTINCT x)`: a function that is given each value of a group once. Its state is the list of each group's distinct values.
///
/// @param function of one argument, whose state does not grow with its input
public record DistinctValues(AggregateFunction function)
        implements AggregateFunction
{
    public DistinctValues
    {
        checkArgument(function.argumentTypes().size() == 1 && ValueOrder.of(function.argumentTypes().getFirst()).isPresent(), "cannot give distinct values to %s", function);
    }

    @Override
    public List<DataType> argumentTypes()
    {
        return function.argumentTypes();
    }

    @Override
    public DataType resultType()
    {
        return function.resultType();
    }

    @Override
    public String toSql(List<String> arguments)
    {
        return function.toSql(List.of("DISTINCT " + arguments.getFirst()));
    }

    @Override
    public boolean ignoresWidening()
    {
        return function.ignoresWidening();
    }

    @Override
    public List<DataType> stateTypes()
    {
        return counting().stateTypes();
    }

    @Override
    public Accumulator newAccumulator()
    {
        return new DistinctValuesAccumulator(function);
    }

    @Override
    public double estimatedBytes(double rowCount, double groupCount, List<ColumnEstimate> arguments)
    {
        return counting().estimatedBytes(rowCount, groupCount, arguments) + function.estimatedBytes(rowCount, groupCount, arguments);
    }

    /// The function that remembers the same values.
    private CountDistinct counting()
    {
        return new CountDistinct(argumentTypes().getFirst());
    }
}
