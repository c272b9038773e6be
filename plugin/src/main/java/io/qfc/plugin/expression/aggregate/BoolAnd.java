package io.qfc.plugin.expression.aggregate;

import io.qfc.format.compute.aggregate.AggregateFunction;
import io.qfc.format.compute.aggregate.DerivedFunction;
import io.qfc.format.compute.aggregate.MinMax;
import io.qfc.format.schema.DataType;

import java.util.List;
import java.util.Optional;

import static io.qfc.format.schema.DataType.Primitive.BOOLEAN;

/// `bool_and(x)`. False sorts before true, so it is the minimum of `x`.
record BoolAnd()
        implements DerivedFunction
{
    static Optional<AggregateFunction> bind(List<DataType> argumentTypes)
    {
        return argumentTypes.equals(List.of(BOOLEAN)) ? Optional.of(new BoolAnd()) : Optional.empty();
    }

    @Override
    public AggregateFunction base()
    {
        return MinMax.min(BOOLEAN);
    }

    @Override
    public DataType resultType()
    {
        return BOOLEAN;
    }

    @Override
    public String toSql(List<String> arguments)
    {
        return "bool_and(%s)".formatted(arguments.getFirst());
    }
}
