package io.qfc.plugin.expression.aggregate;

import io.qfc.format.compute.aggregate.Accumulator;
import io.qfc.format.compute.aggregate.AggregateFunction;
import io.qfc.format.compute.aggregate.ColumnEstimate;
import io.qfc.format.schema.DataType;

import java.util.List;
import java.util.Optional;

/// `merge(x)` of HyperLogLogs, of T-digests or of quantile digests.
record SketchMerge(SketchKind<?> kind)
        implements AggregateFunction
{
    static Optional<AggregateFunction> bind(List<DataType> argumentTypes)
    {
        return SketchKind.ALL.stream()
                .filter(kind -> argumentTypes.equals(List.of(kind.type())))
                .<AggregateFunction>map(SketchMerge::new)
                .findFirst();
    }

    @Override
    public List<DataType> argumentTypes()
    {
        return List.of(kind.type());
    }

    @Override
    public DataType resultType()
    {
        return kind.type();
    }

    @Override
    public String toSql(List<String> arguments)
    {
        return "merge(%s)".formatted(arguments.getFirst());
    }

    @Override
    public List<DataType> stateTypes()
    {
        return List.of(kind.type());
    }

    @Override
    public Accumulator newAccumulator()
    {
        return new SketchAccumulator<>(kind);
    }

    @Override
    public double estimatedBytes(double rowCount, double groupCount, List<ColumnEstimate> arguments)
    {
        return groupCount * kind.typicalBytes();
    }
}
