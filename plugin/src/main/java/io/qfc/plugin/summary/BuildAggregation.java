package io.qfc.plugin.summary;

import io.qfc.format.summary.Input;
import io.qfc.plugin.type.StateType;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.ValueBlock;
import io.trino.spi.function.AggregationFunction;
import io.trino.spi.function.AggregationState;
import io.trino.spi.function.BlockIndex;
import io.trino.spi.function.BlockPosition;
import io.trino.spi.function.CombineFunction;
import io.trino.spi.function.Convention;
import io.trino.spi.function.Description;
import io.trino.spi.function.InputFunction;
import io.trino.spi.function.OperatorDependency;
import io.trino.spi.function.OutputFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.LongTimestampWithTimeZone;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;

import java.lang.invoke.MethodHandle;

import static io.qfc.plugin.summary.ForSummaries.INPUT;
import static io.qfc.plugin.summary.ForSummaries.STATE;
import static io.qfc.plugin.summary.NativeValues.toItem;
import static io.trino.spi.function.InvocationConvention.InvocationArgumentConvention.NEVER_NULL;
import static io.trino.spi.function.InvocationConvention.InvocationReturnConvention.FAIL_ON_NULL;
import static io.trino.spi.function.OperatorType.HASH_CODE;
import static io.trino.spi.type.Timestamps.MICROSECONDS_PER_MILLISECOND;
import static io.trino.spi.type.Timestamps.PICOSECONDS_PER_MICROSECOND;

/// The templates of `summary_agg`. The last argument is a witness, there only to name the type of the result.
/// Depending on an item's hash operator is how a signature demands a comparable type, which state is not.
@AggregationFunction("summary_agg")
@Description("Builds summary state of the type of the last argument, such as CAST(NULL AS kll(200))")
public final class BuildAggregation
{
    private BuildAggregation() {}

    @InputFunction
    @ForSummaries(Input.Rows.class)
    @TypeParameter("T")
    public static void row(
            @TypeParameter(STATE) Type type,
            @AggregationState SummaryState state,
            @BlockPosition @SqlType("T") ValueBlock values,
            @BlockIndex int position,
            @SqlNullable @BlockPosition @SqlType(STATE) ValueBlock witness,
            @BlockIndex int witnessPosition)
    {
        state.add(type, Input.Rows.class, Input.Rows::addRow);
    }

    @InputFunction
    @ForSummaries(Input.Values.class)
    public static void value(
            @TypeParameter(STATE) Type type,
            @TypeParameter(INPUT) Type valueType,
            @AggregationState SummaryState state,
            @BlockPosition @SqlType(INPUT) ValueBlock values,
            @BlockIndex int position,
            @SqlNullable @BlockPosition @SqlType(STATE) ValueBlock witness,
            @BlockIndex int witnessPosition)
    {
        state.add(type, Input.Values.class, input -> input.add(NativeValues.toValue(((StateType) type).state(), valueType, values, position)));
    }

    @InputFunction
    @ForSummaries(Input.Numbers.class)
    public static void number(
            @TypeParameter(STATE) Type type,
            @AggregationState SummaryState state,
            @SqlType(StandardTypes.DOUBLE) double value,
            @SqlNullable @BlockPosition @SqlType(STATE) ValueBlock witness,
            @BlockIndex int witnessPosition)
    {
        state.add(type, Input.Numbers.class, input -> input.add(value));
    }

    @InputFunction
    @ForSummaries(Input.CounterSamples.class)
    public static void counterSample(
            @TypeParameter(STATE) Type type,
            @AggregationState SummaryState state,
            @SqlType(StandardTypes.DOUBLE) double value,
            @SqlType("timestamp(6)") long epochMicros,
            @SqlNullable @BlockPosition @SqlType(STATE) ValueBlock witness,
            @BlockIndex int witnessPosition)
    {
        state.add(type, Input.CounterSamples.class, input -> input.add(value, epochMicros));
    }

    @InputFunction
    @ForSummaries(Input.CounterSamples.class)
    public static void zonedCounterSample(
            @TypeParameter(STATE) Type type,
            @AggregationState SummaryState state,
            @SqlType(StandardTypes.DOUBLE) double value,
            @SqlType("timestamp(6) with time zone") LongTimestampWithTimeZone time,
            @SqlNullable @BlockPosition @SqlType(STATE) ValueBlock witness,
            @BlockIndex int witnessPosition)
    {
        long epochMicros = time.getEpochMillis() * MICROSECONDS_PER_MILLISECOND + time.getPicosOfMilli() / PICOSECONDS_PER_MICROSECOND;
        state.add(type, Input.CounterSamples.class, input -> input.add(value, epochMicros));
    }

    @InputFunction
    @ForSummaries(Input.Items.class)
    @TypeParameter("T")
    public static void item(
            @TypeParameter(STATE) Type type,
            @TypeParameter("T") Type itemType,
            @OperatorDependency(operator = HASH_CODE, argumentTypes = "T", convention = @Convention(arguments = NEVER_NULL, result = FAIL_ON_NULL)) MethodHandle comparable,
            @AggregationState SummaryState state,
            @BlockPosition @SqlType("T") ValueBlock items,
            @BlockIndex int position,
            @SqlNullable @BlockPosition @SqlType(STATE) ValueBlock witness,
            @BlockIndex int witnessPosition)
    {
        state.add(type, Input.Items.class, input -> input.add(toItem(itemType, items, position)));
    }

    @InputFunction
    @ForSummaries(Input.GroupedItems.class)
    @TypeParameter("G")
    @TypeParameter("T")
    public static void groupedItem(
            @TypeParameter(STATE) Type type,
            @TypeParameter("G") Type groupType,
            @TypeParameter("T") Type itemType,
            @AggregationState SummaryState state,
            @BlockPosition @SqlType("G") ValueBlock groups,
            @BlockIndex int groupPosition,
            @BlockPosition @SqlType("T") ValueBlock items,
            @BlockIndex int position,
            @SqlNullable @BlockPosition @SqlType(STATE) ValueBlock witness,
            @BlockIndex int witnessPosition)
    {
        state.add(type, Input.GroupedItems.class, input -> input.add(toItem(groupType, groups, groupPosition), toItem(itemType, items, position)));
    }

    @InputFunction
    @ForSummaries(Input.GroupedNumbers.class)
    @TypeParameter("G")
    public static void groupedNumber(
            @TypeParameter(STATE) Type type,
            @TypeParameter("G") Type groupType,
            @AggregationState SummaryState state,
            @BlockPosition @SqlType("G") ValueBlock groups,
            @BlockIndex int groupPosition,
            @SqlType(StandardTypes.DOUBLE) double value,
            @SqlNullable @BlockPosition @SqlType(STATE) ValueBlock witness,
            @BlockIndex int witnessPosition)
    {
        state.add(type, Input.GroupedNumbers.class, input -> input.add(toItem(groupType, groups, groupPosition), value));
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
