package io.qfc.plugin.expression.aggregate;

import io.qfc.format.compute.aggregate.AggregateFunction;
import io.qfc.format.compute.aggregate.DerivedFunction;
import io.qfc.format.compute.aggregate.MinMax;
import io.qfc.format.schema.DataType;

import java.util.List;
import java.util.Optional;

/// `any_value(x)`. The minimum is as good as any other value. Unlike the first, it does not depend on the order of rows,
/// and statistics know it.
record AnyValue(AggregateFunction base)
        implements DerivedFunction
{
    static Optional<AggregateFunction> bind(List<DataType> argumentTypes)
    {
        return MinMax.bindMin(argumentTypes).map(AnyValue::new);
    }

    @Override
    public DataType resultType()
    {
        return base.resultType();
    }

    @Override
    public String toSql(List<String> arguments)
    {
        return "any_value(%s)".formatted(arguments.getFirst());
    }
}
