package io.qfc.plugin.metadata.property;

import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Member;
import io.qfc.metastore.definition.Column;
import io.qfc.metastore.definition.FieldIds;
import io.qfc.metastore.definition.TableDefinition;
import io.trino.spi.TrinoException;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import static io.trino.spi.StandardErrorCode.INVALID_TABLE_PROPERTY;
import static java.util.Objects.requireNonNull;

/// Names a column, or a field nested in rows, within a table property. As in Iceberg, a name is a plain
/// or a double-quoted identifier, and dots inside the quotes lead to fields: `"address.city"`.
final class FieldSyntax
{
    /// Possessive, so that no input makes matching slow or deep.
    static final String NAME = "(?<name>[\\p{L}_][\\p{L}\\p{N}_.]*+|(?:\"[^\"]*+\")++)";

    private static final Pattern PLAIN = Pattern.compile("[a-z_][a-z0-9_]*+");

    private FieldSyntax() {}

    /// The id of the field that a match of [#NAME] names.
    static int resolve(String property, List<Column> columns, String identifier)
    {
        return find(property, columns, identifier.startsWith("\"") ? identifier.substring(1, identifier.length() - 1).replace("\"\"", "\"") : identifier);
    }

    /// A column whose own name has dots is preferred to a nested field, and the exact case to another.
    static int find(String property, List<Column> columns, String dottedName)
    {
        Map<Integer, String> names = names(columns);
        return Stream.<Predicate<String>>of(dottedName::equals, dottedName::equalsIgnoreCase)
                .flatMap(matches -> names.keySet().stream().filter(id -> matches.test(requireNonNull(names.get(id)))))
                .findFirst()
                .orElseThrow(() -> new TrinoException(INVALID_TABLE_PROPERTY, "%s refers to '%s', which is no column or field of a row".formatted(property, dottedName)));
    }

    static String dottedName(TableDefinition table, int fieldId)
    {
        return requireNonNull(names(table.columns()).get(fieldId));
    }

    static String identifier(TableDefinition table, int fieldId)
    {
        String name = dottedName(table, fieldId);
        return PLAIN.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    private static Map<Integer, String> names(List<Column> columns)
    {
        Map<Integer, String> names = new LinkedHashMap<>();
        columns.forEach(column -> names.put(column.id(), column.name()));
        columns.forEach(column -> addMembers(names, column.name(), column.storageType(), column.ids()));
        return names;
    }

    private static void addMembers(Map<Integer, String> names, String parent, DataType type, FieldIds ids)
    {
        if (type instanceof DataType.Struct(List<Member> members)) {
            for (int position = 0; position < members.size(); position++) {
                String name = parent + "." + members.get(position).name();
                names.put(ids.children().get(position).id(), name);
                addMembers(names, name, members.get(position).type(), ids.children().get(position));
            }
        }
    }
}
