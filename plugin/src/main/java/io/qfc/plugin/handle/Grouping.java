package io.qfc.plugin.handle;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.qfc.format.compute.aggregate.AggregateFunction;
import io.qfc.format.schema.DataType;
import io.qfc.plugin.function.aggregate.AggregateLibrary;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.type.Type;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static java.util.stream.Collectors.joining;

/// A GROUP BY that the scan computes. The scan then returns each group once: its keys under their
/// own handles, and the measures under those of [#output].
///
/// @param top the engine needs no other groups than these, though the scan may return more
public record Grouping(List<QfcColumnHandle> keys, List<Measure> measures, Optional<Ordering> top)
{
    public Grouping
    {
        keys = ImmutableSet.copyOf(keys).asList();
        measures = ImmutableSet.copyOf(measures).asList();
    }

    public static QfcColumnHandle output(Measure measure, int position)
    {
        return QfcColumnHandle.aggregate(position, measure.toString(), measure.type());
    }

    /// The keys and then the measures.
    public List<QfcColumnHandle> outputs()
    {
        return Stream.concat(keys.stream(), IntStream.range(0, measures.size()).mapToObj(position -> output(measures.get(position), position))).toList();
    }

    @Override
    public String toString()
    {
        String groupBy = keys.isEmpty() ? "" : keys.stream().map(QfcColumnHandle::name).collect(joining(", ", " GROUP BY ", ""));
        String aggregate = measures.isEmpty() ? "" : measures.stream().map(Measure::toString).collect(joining(", ", " AGGREGATE ", ""));
        return groupBy + aggregate + top.map(Ordering::toString).orElse("");
    }

    /// One aggregate.
    ///
    /// @param name Trino's name for the function
    /// @param arguments empty for `count(*)`
    public record Measure(String name, boolean distinct, List<QfcColumnHandle> arguments, Type type)
    {
        public Measure
        {
            arguments = ImmutableList.copyOf(arguments);
        }

        /// The function that computes this measure. It is empty if a scan cannot, and then the measure is never pushed.
        public Optional<AggregateFunction> function()
        {
            List<DataType> argumentTypes = arguments.stream().map(argument -> TypeMapping.toStorageType(argument.type())).toList();
            return AggregateLibrary.bind(name, distinct, argumentTypes)
                    .filter(function -> function.resultType().equals(TypeMapping.toStorageType(type)));
        }

        @Override
        public String toString()
        {
            List<String> names = arguments.stream().map(QfcColumnHandle::name).toList();
            return function().map(function -> function.toSql(names)).orElse(name + names);
        }
    }
}
