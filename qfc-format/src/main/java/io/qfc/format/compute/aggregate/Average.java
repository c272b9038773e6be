package io.qfc.format.compute.aggregate;

import io.qfc.format.array.FlatArray;
import io.qfc.format.schema.DataType;

import java.util.List;
import java.util.Optional;

/// `avg(x)`. The average of integers is a double. That of decimals keeps their scale, and rounds half away from zero.
public record Average(Sum base)
        implements DerivedFunction
{
    /// Empty if the function does not take such arguments.
    public static Optional<AggregateFunction> bind(List<DataType> argumentTypes)
    {
        return Sum.bind(argumentTypes).map(sum -> new Average((Sum) sum));
    }

    @Override
    public DataType resultType()
    {
        return Sum.isInteger(base.type()) ? DataType.Primitive.FLOAT64 : base.type();
    }

    @Override
    public String toSql(List<String> arguments)
    {
        return "avg(%s)".formatted(arguments.getFirst());
    }

    @Override
    public boolean ignoresWidening()
    {
        return true;
    }

    @Override
    public FlatArray results(Accumulator accumulator, int firstGroup, long[] rowCounts)
    {
        return ((SumAccumulator) accumulator).averages(firstGroup, rowCounts);
    }
}
