package io.qfc.format.compute.aggregate;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Ints;

import java.util.List;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;

/// One aggregate of an [Aggregation]: a function that is applied to some of the input's columns.
///
/// @param arguments the positions of those columns
public record Aggregate(AggregateFunction function, List<Integer> arguments)
{
    public static final Aggregate COUNT_ROWS = of(Count.ROWS);

    public Aggregate
    {
        arguments = ImmutableList.copyOf(arguments);
        int arity = function.argumentTypes().size();
        checkArgument(arguments.size() == arity, "%s takes %s arguments, not %s", function, arity, arguments.size());
    }

    public static Aggregate of(AggregateFunction function, int... arguments)
    {
        return new Aggregate(function, Ints.asList(arguments));
    }

    /// The function that owns the accumulator from which this aggregate is computed.
    AggregateFunction stateFunction()
    {
        return stateFunction(function);
    }

    static AggregateFunction stateFunction(AggregateFunction function)
    {
        AggregateFunction owner = function;
        while (owner instanceof DerivedFunction derived) {
            owner = derived.base();
        }
        return owner;
    }

    ArgumentColumns argumentColumns()
    {
        AggregateFunction owner = stateFunction();
        return new ArgumentColumns(arguments, IntStream.range(0, arguments.size()).filter(owner::skipsNull).boxed().toList());
    }
}
