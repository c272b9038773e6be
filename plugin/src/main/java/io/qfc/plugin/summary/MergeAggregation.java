package io.qfc.plugin.summary;

import io.airlift.slice.Slice;
import io.qfc.format.summary.Summary;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.function.AggregationFunction;
import io.trino.spi.function.AggregationState;
import io.trino.spi.function.CombineFunction;
import io.trino.spi.function.Description;
import io.trino.spi.function.InputFunction;
import io.trino.spi.function.OutputFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.Type;

import static io.qfc.plugin.summary.ForSummaries.STATE;

/// The template of `summary_merge`.
@AggregationFunction("summary_merge")
@Description("Merges summary states into one of the same type")
public final class MergeAggregation
{
    private MergeAggregation() {}

    @InputFunction
    @ForSummaries(Summary.class)
    public static void input(@TypeParameter(STATE) Type type, @AggregationState SummaryState state, @SqlType(STATE) Slice other)
    {
        state.merge(type, other);
    }

    @CombineFunction
    public static void combine(@TypeParameter(STATE) Type type, @AggregationState SummaryState state, @AggregationState SummaryState other)
    {
        state.combine(type, other);
    }

    @SqlNullable
    @OutputFunction(STATE)
    public static void output(@TypeParameter(STATE) Type type, @AggregationState SummaryState state, BlockBuilder output)
    {
        state.output(type, output);
    }
}
