package io.qfc.format.compute.aggregate;

import io.qfc.format.array.FlatArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.List;

/// A function that is computed from the state of another, as an average is from a sum. The two share one accumulator,
/// and partial state that was exported for either serves both.
///
/// Its results are those of its base, unless it overrides [#results].
public interface DerivedFunction
        extends AggregateFunction
{
    /// The function whose state this one uses. It takes the same arguments.
    AggregateFunction base();

    @Override
    default List<DataType> argumentTypes()
    {
        return base().argumentTypes();
    }

    @Override
    default boolean skipsNull(int argument)
    {
        return base().skipsNull(argument);
    }

    @Override
    default boolean isNullWhenEmpty()
    {
        return base().isNullWhenEmpty();
    }

    @Override
    default List<DataType> stateTypes()
    {
        return base().stateTypes();
    }

    @Override
    default Accumulator newAccumulator()
    {
        return base().newAccumulator();
    }

    @Override
    default boolean isAnsweredBy(List<ColumnStatistics> arguments)
    {
        return base().isAnsweredBy(arguments);
    }

    @Override
    default double estimatedBytes(double rowCount, double groupCount, List<ColumnEstimate> arguments)
    {
        return base().estimatedBytes(rowCount, groupCount, arguments);
    }

    @Override
    default FlatArray results(Accumulator accumulator, int firstGroup, long[] rowCounts)
    {
        return base().results(accumulator, firstGroup, rowCounts);
    }
}
