package io.qfc.plugin.summary;

import io.airlift.slice.Slice;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.Scalar;
import io.qfc.format.summary.Readout;
import io.qfc.plugin.type.BlockConverter;
import io.qfc.plugin.type.Scalars;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.SqlMap;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.MapType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

import static io.qfc.plugin.summary.ForSummaries.STATE;
import static io.qfc.plugin.summary.ForSummaries.VALUE;
import static io.qfc.plugin.summary.NativeValues.toItem;
import static io.trino.spi.block.MapValueBuilder.buildMapValue;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static io.trino.spi.type.VarcharType.VARCHAR;

/// The templates of the readouts of exact values, quantiles, samples, wavelets and models.
public final class NumberReadouts
{
    private final StateReader reader = new StateReader();

    /// Trino requires the constructor to declare the type variables of instance functions.
    @TypeParameter("G")
    public NumberReadouts() {}

    @ScalarFunction("summary_value")
    @Description("The final value of an exact aggregate")
    @ForSummaries(Readout.Value.class)
    @SqlNullable
    @SqlType(VALUE)
    public @Nullable Object value(@TypeParameter(STATE) Type type, @TypeParameter(VALUE) Type valueType, @SqlType(STATE) Slice state)
    {
        return reader.ask(type, state, Readout.Value.class, Readout.Value::value).map(value -> Scalars.toNative(valueType, value)).orElse(null);
    }

    @ScalarFunction("summary_quantile")
    @Description("The value below which lies the given fraction of the input")
    @ForSummaries(Readout.Quantiles.class)
    @SqlNullable
    @SqlType(StandardTypes.DOUBLE)
    public @Nullable Double quantile(@TypeParameter(STATE) Type type, @SqlType(STATE) Slice state, @SqlType(StandardTypes.DOUBLE) double fraction)
    {
        return orNull(reader.ask(type, state, Readout.Quantiles.class, quantiles -> quantiles.quantile(fraction)));
    }

    @ScalarFunction("summary_quantile")
    @Description("The values below which lie the given fractions of the input")
    @ForSummaries(Readout.Quantiles.class)
    @SqlType("array(double)")
    public Block quantiles(@TypeParameter(STATE) Type type, @SqlType(STATE) Slice state, @SqlType("array(double)") Block fractions)
    {
        return reader.ask(type, state, Readout.Quantiles.class, quantiles -> quantilesAt(quantiles, fractions));
    }

    @ScalarFunction("summary_rank")
    @Description("The fraction of the input that is at most the given value")
    @ForSummaries(Readout.Ranks.class)
    @SqlNullable
    @SqlType(StandardTypes.DOUBLE)
    public @Nullable Double rank(@TypeParameter(STATE) Type type, @SqlType(STATE) Slice state, @SqlType(StandardTypes.DOUBLE) double value)
    {
        return orNull(reader.ask(type, state, Readout.Ranks.class, ranks -> ranks.rank(value)));
    }

    @ScalarFunction("summary_quantile")
    @Description("The value below which lies the given fraction of a group's input")
    @ForSummaries(Readout.GroupRanks.class)
    @TypeParameter("G")
    @SqlNullable
    @SqlType(StandardTypes.DOUBLE)
    public @Nullable Double groupQuantile(
            @TypeParameter(STATE) Type type,
            @TypeParameter("G") Type groupType,
            @SqlType(STATE) Slice state,
            @SqlType("G") Object group,
            @SqlType(StandardTypes.DOUBLE) double fraction)
    {
        return orNull(reader.ask(type, state, Readout.GroupRanks.class, groups -> groups.of(toItem(groupType, group)).quantile(fraction)));
    }

    @ScalarFunction("summary_quantile")
    @Description("The values below which lie the given fractions of a group's input")
    @ForSummaries(Readout.GroupRanks.class)
    @TypeParameter("G")
    @SqlType("array(double)")
    public Block groupQuantiles(
            @TypeParameter(STATE) Type type,
            @TypeParameter("G") Type groupType,
            @SqlType(STATE) Slice state,
            @SqlType("G") Object group,
            @SqlType("array(double)") Block fractions)
    {
        return reader.ask(type, state, Readout.GroupRanks.class, groups -> quantilesAt(groups.of(toItem(groupType, group)), fractions));
    }

    @ScalarFunction("summary_rank")
    @Description("The fraction of a group's input that is at most the given value")
    @ForSummaries(Readout.GroupRanks.class)
    @TypeParameter("G")
    @SqlNullable
    @SqlType(StandardTypes.DOUBLE)
    public @Nullable Double groupRank(
            @TypeParameter(STATE) Type type,
            @TypeParameter("G") Type groupType,
            @SqlType(STATE) Slice state,
            @SqlType("G") Object group,
            @SqlType(StandardTypes.DOUBLE) double value)
    {
        return orNull(reader.ask(type, state, Readout.GroupRanks.class, groups -> groups.of(toItem(groupType, group)).rank(value)));
    }

    @ScalarFunction("summary_sample")
    @Description("The values in a reservoir")
    @ForSummaries(Readout.Sample.class)
    @SqlType("array(" + VALUE + ")")
    public Block sample(@TypeParameter(STATE) Type type, @TypeParameter(VALUE) Type valueType, @SqlType(STATE) Slice state)
    {
        List<Scalar> sample = reader.ask(type, state, Readout.Sample.class, Readout.Sample::sample);
        return new BlockConverter(valueType).toBlock(ColumnArrays.of(TypeMapping.toStorageType(valueType).physicalType(), sample));
    }

    @ScalarFunction("summary_range_count")
    @Description("The number of values between two bounds, inclusive")
    @ForSummaries(Readout.RangeCounts.class)
    @SqlType(StandardTypes.BIGINT)
    public long rangeCount(@TypeParameter(STATE) Type type, @SqlType(STATE) Slice state, @SqlType(StandardTypes.BIGINT) long low, @SqlType(StandardTypes.BIGINT) long high)
    {
        return reader.ask(type, state, Readout.RangeCounts.class, counts -> Math.round(counts.rangeCount(low, high)));
    }

    @ScalarFunction("summary_range_count_error")
    @Description("The most by which summary_range_count can be wrong")
    @ForSummaries(Readout.RangeCounts.class)
    @SqlType(StandardTypes.BIGINT)
    public long rangeCountError(@TypeParameter(STATE) Type type, @SqlType(STATE) Slice state, @SqlType(StandardTypes.BIGINT) long low, @SqlType(StandardTypes.BIGINT) long high)
    {
        return (long) Math.ceil(reader.ask(type, state, Readout.RangeCounts.class, counts -> counts.rangeCountError(low, high)));
    }

    @ScalarFunction("summary_parameters")
    @Description("The fitted parameters of a model")
    @ForSummaries(Readout.Parameters.class)
    @SqlType("map(varchar, double)")
    public SqlMap parameters(@TypeParameter(STATE) Type type, @TypeParameter("map(varchar, double)") Type mapType, @SqlType(STATE) Slice state)
    {
        Map<String, Double> parameters = reader.ask(type, state, Readout.Parameters.class, Readout.Parameters::parameters);
        return buildMapValue((MapType) mapType, parameters.size(), (names, values) -> parameters.forEach((name, value) -> {
            VARCHAR.writeString(names, name);
            DOUBLE.writeDouble(values, value);
        }));
    }

    private static Block quantilesAt(Readout.Quantiles quantiles, Block fractions)
    {
        BlockBuilder values = DOUBLE.createFixedSizeBlockBuilder(fractions.getPositionCount());
        for (int position = 0; position < fractions.getPositionCount(); position++) {
            writeNativeValue(DOUBLE, values, fractions.isNull(position) ? null : orNull(quantiles.quantile(DOUBLE.getDouble(fractions, position))));
        }
        return values.build();
    }

    private static @Nullable Double orNull(OptionalDouble value)
    {
        return value.isPresent() ? value.orElseThrow() : null;
    }
}
