package io.qfc.plugin.metadata;

import com.google.common.collect.Iterables;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Member;
import io.qfc.metastore.definition.Column;
import io.qfc.metastore.definition.FieldIds;
import io.trino.spi.TrinoException;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.trino.spi.StandardErrorCode.COLUMN_NOT_FOUND;

/// Follows the dotted names of ALTER TABLE: a column, then row fields, `element` in an array, and `key` or `value` in a map.
final class FieldNames
{
    private FieldNames() {}

    static int columnPosition(List<Column> columns, String name)
    {
        int position = Iterables.indexOf(columns, column -> column.name().equalsIgnoreCase(name));
        if (position < 0) {
            throw new TrinoException(COLUMN_NOT_FOUND, "Column '%s' does not exist".formatted(name));
        }
        return position;
    }

    static Found find(List<Column> columns, List<String> path)
    {
        Column column = columns.get(columnPosition(columns, path.getFirst()));
        Found found = new Found(column.storageType(), column.ids());
        for (String name : path.subList(1, path.size())) {
            found = found.child(name).orElseThrow(() -> new TrinoException(COLUMN_NOT_FOUND, "Field '%s' does not exist".formatted(String.join(".", path))));
        }
        return found;
    }

    record Found(DataType type, FieldIds ids)
    {
        /// A member of exactly this name is preferred to one that differs in case.
        Optional<Found> child(String name)
        {
            return switch (type) {
                case DataType.ListOf _ when name.equals("element") -> Optional.of(childAt(0));
                case DataType.MapOf _ -> childAt(0).child(name);
                case DataType.Struct(List<Member> members) -> Stream.<Predicate<String>>of(name::equals, name::equalsIgnoreCase)
                        .flatMap(matches -> IntStream.range(0, members.size()).filter(position -> matches.test(members.get(position).name())).boxed())
                        .findFirst()
                        .map(this::childAt);
                default -> Optional.empty();
            };
        }

        private Found childAt(int position)
        {
            return new Found(type.children().get(position), ids.children().get(position));
        }
    }
}
