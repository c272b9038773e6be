package io.qfc.plugin.expression;

import com.google.common.collect.Lists;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.ListArray;
import io.qfc.format.array.StructArray;
import io.qfc.format.expression.ScalarFunction;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.definition.FieldIds;
import io.qfc.plugin.expression.function.WideningCast;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// Converts nested values that were written under an older type: members are matched by id, added
/// ones are null, and scalars are widened.
record NestedConversion(DataType resultType, Function<FlatArray, ColumnArray> conversion)
        implements ScalarFunction
{
    /// Empty if the stored arrays serve as they are.
    static Optional<ScalarFunction> between(FieldIds storedIds, DataType stored, FieldIds wantedIds, DataType wanted)
    {
        return switch (wanted.physicalType()) {
            case STRUCT -> ofStruct(storedIds, stored, wantedIds, wanted);
            case LIST -> between(storedIds.children().getFirst(), stored.children().getFirst(), wantedIds.children().getFirst(), wanted.children().getFirst())
                    .map(elements -> new NestedConversion(wanted, array -> new ListArray(((ListArray) array).offsets(), elements.apply(List.of(((ListArray) array).elements())), array.validity())));
            default -> stored.physicalType() == wanted.physicalType() ? Optional.empty() : Optional.of(new WideningCast(stored, wanted));
        };
    }

    private static Optional<ScalarFunction> ofStruct(FieldIds storedIds, DataType stored, FieldIds wantedIds, DataType wanted)
    {
        List<Integer> storedMembers = storedIds.children().stream().map(FieldIds::id).toList();
        boolean changed = storedMembers.size() != wantedIds.children().size();
        List<Function<StructArray, ColumnArray>> members = new ArrayList<>();
        for (int member = 0; member < wantedIds.children().size(); member++) {
            FieldIds ids = wantedIds.children().get(member);
            DataType type = wanted.children().get(member);
            int position = storedMembers.indexOf(ids.id());
            changed |= position != member;
            if (position < 0) {
                members.add(struct -> ColumnArrays.constant(type, null, struct.length()));
                continue;
            }
            Optional<ScalarFunction> conversion = between(storedIds.children().get(position), stored.children().get(position), ids, type);
            changed |= conversion.isPresent();
            members.add(struct -> conversion.map(function -> function.apply(List.of(struct.members().get(position)))).orElse(struct.members().get(position)));
        }
        return changed
                ? Optional.of(new NestedConversion(wanted, array -> new StructArray(array.length(), Lists.transform(members, member -> member.apply((StructArray) array)), array.validity())))
                : Optional.empty();
    }

    @Override
    public ColumnArray apply(List<ColumnArray> arguments)
    {
        return ColumnArrays.mapValues(arguments.getFirst(), conversion);
    }

    @Override
    public ColumnStatistics statistics(List<ColumnStatistics> arguments)
    {
        return arguments.getFirst();
    }
}
