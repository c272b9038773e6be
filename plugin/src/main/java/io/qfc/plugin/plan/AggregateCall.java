package io.qfc.plugin.plan;

import com.google.common.collect.ImmutableList;
import io.qfc.format.compute.aggregate.AggregateFunction;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldDataType;
import io.qfc.format.summary.SummaryMerge;
import io.qfc.plugin.expression.aggregate.AggregateLibrary;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.type.Type;

import java.util.List;
import java.util.Optional;

import static java.util.Objects.requireNonNull;

/// One aggregate of a [Plan.Aggregate].
///
/// @param function Trino's name for it
/// @param arguments none for `count(*)`
public record AggregateCall(String function, boolean distinct, List<QfcColumnHandle.FromFields> arguments, Type type)
{
    public AggregateCall
    {
        requireNonNull(function, "function is null");
        arguments = ImmutableList.copyOf(arguments);
        requireNonNull(type, "type is null");
    }

    /// The function that computes this call. It is empty if a scan cannot, and then the call never gets into a plan.
    public Optional<AggregateFunction> bind()
    {
        List<DataType> argumentTypes = arguments.stream().map(argument -> TypeMapping.toStorageType(argument.type())).toList();
        if (!TypeMapping.isStorable(type)) {
            return Optional.empty();
        }
        return bind(argumentTypes).filter(bound -> bound.resultType().equals(TypeMapping.toStorageType(type)));
    }

    /// @param storedTypes of the arguments; they can say more than Trino's do, such as that a member is never null
    public Optional<AggregateFunction> bind(List<DataType> storedTypes)
    {
        // Summaries are stored as opaque bytes, so only Trino's type says what they are.
        if (function.equals("summary_merge") && !distinct && TypeMapping.toFieldType(type) instanceof FieldDataType.State state) {
            return Optional.of(new SummaryMerge(state));
        }
        return AggregateLibrary.bind(function, distinct, storedTypes);
    }

    @Override
    public String toString()
    {
        List<String> names = arguments.stream().map(QfcColumnHandle::name).toList();
        return bind().map(bound -> bound.toSql(names)).orElse(function + names);
    }
}
