package io.qfc.plugin.function;

import com.google.common.collect.ImmutableList;
import io.qfc.format.expression.ScalarFunction;
import io.qfc.plugin.handle.Term;

import java.util.List;

import static java.util.Objects.requireNonNull;

/// A function with its constant parameters, such as a unit of time, built in.
///
/// @param arguments those that remain to be computed for each row
public record BoundFunction(ScalarFunction function, List<Term> arguments)
{
    public BoundFunction
    {
        requireNonNull(function, "function is null");
        arguments = ImmutableList.copyOf(arguments);
    }

    static BoundFunction unary(ScalarFunction function, Term argument)
    {
        return new BoundFunction(function, List.of(argument));
    }
}
