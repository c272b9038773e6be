package io.qfc.plugin.summary;

import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.ValueBlock;
import io.trino.spi.function.AggregationFunction;
import io.trino.spi.function.AggregationState;
import io.trino.spi.function.BlockIndex;
import io.trino.spi.function.BlockPosition;
import io.trino.spi.function.CastDependency;
import io.trino.spi.function.Convention;
import io.trino.spi.function.InputFunction;
import io.trino.spi.function.OutputFunction;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;

import java.lang.invoke.MethodHandle;
import java.util.Set;

import static io.trino.spi.function.InvocationConvention.InvocationArgumentConvention.NEVER_NULL;
import static io.trino.spi.function.InvocationConvention.InvocationReturnConvention.FAIL_ON_NULL;

/// Hidden overloads of the aggregates, which match no call. They exist so that Trino, in trying them,
/// runs an [ArgumentCheck] on the call's types. Trino takes one generic signature from a class.
/// It makes a cast dependency a condition for matching only if the type variable is in lower case.
final class AggregateMisuse
{
    static final Set<Class<?>> OVERLOADS = Set.of(OneArgument.class, TwoArguments.class, ThreeArguments.class, Merge.class);

    private AggregateMisuse() {}

    public static class Overload
    {
        Overload() {}

        @OutputFunction("s")
        public static void output(@AggregationState SummaryState state, BlockBuilder output)
        {
            throw unreachable();
        }
    }

    @AggregationFunction(value = "summary_agg", hidden = true, decomposable = false)
    public static final class OneArgument
            extends Overload
    {
        private OneArgument() {}

        @InputFunction
        @TypeParameter("s")
        public static void input(
                @CastDependency(fromType = "s", toType = "summary_agg_arguments(s)", convention = @Convention(arguments = NEVER_NULL, result = FAIL_ON_NULL)) MethodHandle check,
                @AggregationState SummaryState state,
                @BlockPosition @SqlType("s") ValueBlock witness,
                @BlockIndex int witnessPosition)
        {
            throw unreachable();
        }
    }

    @AggregationFunction(value = "summary_agg", hidden = true, decomposable = false)
    public static final class TwoArguments
            extends Overload
    {
        private TwoArguments() {}

        @InputFunction
        @TypeParameter("a")
        @TypeParameter("s")
        public static void input(
                @CastDependency(fromType = "s", toType = "summary_agg_arguments(a, s)", convention = @Convention(arguments = NEVER_NULL, result = FAIL_ON_NULL)) MethodHandle check,
                @AggregationState SummaryState state,
                @BlockPosition @SqlType("a") ValueBlock first,
                @BlockIndex int firstPosition,
                @BlockPosition @SqlType("s") ValueBlock witness,
                @BlockIndex int witnessPosition)
        {
            throw unreachable();
        }
    }

    @AggregationFunction(value = "summary_agg", hidden = true, decomposable = false)
    public static final class ThreeArguments
            extends Overload
    {
        private ThreeArguments() {}

        @InputFunction
        @TypeParameter("a")
        @TypeParameter("b")
        @TypeParameter("s")
        public static void input(
                @CastDependency(fromType = "s", toType = "summary_agg_arguments(a, b, s)", convention = @Convention(arguments = NEVER_NULL, result = FAIL_ON_NULL)) MethodHandle check,
                @AggregationState SummaryState state,
                @BlockPosition @SqlType("a") ValueBlock first,
                @BlockIndex int firstPosition,
                @BlockPosition @SqlType("b") ValueBlock second,
                @BlockIndex int secondPosition,
                @BlockPosition @SqlType("s") ValueBlock witness,
                @BlockIndex int witnessPosition)
        {
            throw unreachable();
        }
    }

    @AggregationFunction(value = "summary_merge", hidden = true, decomposable = false)
    public static final class Merge
            extends Overload
    {
        private Merge() {}

        @InputFunction
        @TypeParameter("s")
        public static void input(
                @CastDependency(fromType = "s", toType = "summary_merge_arguments(s)", convention = @Convention(arguments = NEVER_NULL, result = FAIL_ON_NULL)) MethodHandle check,
                @AggregationState SummaryState state,
                @BlockPosition @SqlType("s") ValueBlock other,
                @BlockIndex int position)
        {
            throw unreachable();
        }
    }

    private static AssertionError unreachable()
    {
        return new AssertionError("no call matches this overload");
    }
}
