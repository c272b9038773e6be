package io.qfc.plugin.expression.function;

import com.google.common.collect.ImmutableList;
import io.qfc.plugin.plan.ScanExpression;

import java.util.List;
import java.util.Optional;

import static java.util.Objects.requireNonNull;

/// A function with its constant parameters, such as a unit of time, built in.
///
/// @param arguments those that remain to be computed for each row
public record BoundFunction(ScanFunction function, List<ScanExpression> arguments)
{
    public BoundFunction
    {
        requireNonNull(function, "function is null");
        arguments = ImmutableList.copyOf(arguments);
    }

    static Optional<BoundFunction> of(ScanFunction function, ScanExpression... arguments)
    {
        return Optional.of(new BoundFunction(function, List.of(arguments)));
    }
}
