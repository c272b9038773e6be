package io.qfc.format.compute.aggregate;

import java.util.OptionalInt;

import static com.google.common.base.Preconditions.checkArgument;

/// One aggregate of an [Aggregation].
///
/// @param input the position of its column; a count without one counts rows
public record Aggregate(AggregateKind kind, OptionalInt input)
{
    public static final Aggregate COUNT_ROWS = new Aggregate(AggregateKind.COUNT, OptionalInt.empty());

    public Aggregate
    {
        checkArgument(input.isPresent() || kind == AggregateKind.COUNT, "%s needs an input", kind);
    }

    public static Aggregate of(AggregateKind kind, int input)
    {
        return new Aggregate(kind, OptionalInt.of(input));
    }
}
