package io.qfc.plugin.expression.aggregate;

import io.qfc.format.compute.aggregate.AggregateFunction;
import io.qfc.format.compute.aggregate.DerivedFunction;
import io.qfc.format.compute.aggregate.MinMax;
import io.qfc.format.schema.DataType;

import java.util.List;
import java.util.Optional;

import static io.qfc.format.schema.DataType.Primitive.BOOLEAN;

/// `bool_or(x)`. False sorts before true, so it is the maximum of `x`, and statistics answer it as they do any maximum.
record BoolOr()
        implements DerivedFunction
{
    static Optional<AggregateFunction> bind(List<DataType> argumentTypes)
    {
        return argumentTypes.equals(List.of(BOOLEAN)) ? Optional.of(new BoolOr()) : Optional.empty();
    }

    @Override
    public AggregateFunction base()
    {
        return MinMax.max(BOOLEAN);
    }

    @Override
    public DataType resultType()
    {
        return BOOLEAN;
    }

    @Override
    public String toSql(List<String> arguments)
    {
        return "bool_or(%s)".formatted(arguments.getFirst());
    }
}
