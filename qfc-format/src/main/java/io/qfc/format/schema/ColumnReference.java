package io.qfc.format.schema;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkArgument;

/// A way to name fields that holds for any schema, until it is bound to one schema's positions.
public sealed interface ColumnReference
{
    /// The positions referred to; none if the schema does not list the column.
    List<Integer> find(Schema schema);

    /// Like [#find], but a column that a closed schema does not list is an error.
    /// Rows of an open schema may still carry it, so there it binds to no position.
    default List<Integer> bind(Schema schema)
    {
        List<Integer> positions = find(schema);
        checkArgument(!positions.isEmpty() || !schema.closed() || this instanceof Wildcard, "the schema has no column %s", this);
        return positions;
    }

    /// Reads what `toString` writes: `*`, `$value`, `name` or `table.name`.
    /// A part in double quotes is taken literally, and a doubled quote within it stands for one.
    static ColumnReference parse(String text)
    {
        return switch (text) {
            case "*" -> new Wildcard();
            case "$value" -> new SampleValue();
            default -> {
                String part = "([^.\"]++|\"(?:[^\"]++|\"\")*+\")";
                Matcher matcher = Pattern.compile("(?:" + part + "\\.)?" + part).matcher(text);
                checkArgument(matcher.matches(), "'%s' is no column reference; write name, table.name, $value or *, and put a name with a dot in double quotes", text);
                String name = unquote(matcher.group(2));
                yield matcher.group(1) == null ? new Named(name) : new Qualified(unquote(matcher.group(1)), name);
            }
        };
    }

    /// The first field of this name, whatever its qualifier.
    record Named(String name)
            implements ColumnReference
    {
        @Override
        public List<Integer> find(Schema schema)
        {
            return schema.positionOf(name).stream().boxed().toList();
        }

        @Override
        public String toString()
        {
            return quote(name);
        }
    }

    /// The first field of this name and qualifier or, failing that, of this name and no qualifier.
    record Qualified(String table, String name)
            implements ColumnReference
    {
        @Override
        public List<Integer> find(Schema schema)
        {
            return Stream.of(Optional.of(table), Optional.<String>empty())
                    .flatMap(qualifier -> positions(schema, field -> field.name().equals(name) && field.table().equals(qualifier)).stream())
                    .limit(1)
                    .toList();
        }

        @Override
        public String toString()
        {
            return quote(table) + "." + quote(name);
        }
    }

    /// The value of a time series: the field named `value` or, failing that, the only numeric field besides the time index.
    record SampleValue()
            implements ColumnReference
    {
        @Override
        public List<Integer> find(Schema schema)
        {
            List<Integer> named = new Named("value").find(schema);
            if (!named.isEmpty()) {
                return named;
            }
            List<Integer> numeric = positions(schema, field -> isNumeric(field.storageType())).stream()
                    .filter(position -> !schema.timeIndex().equals(OptionalInt.of(position)))
                    .toList();
            return numeric.size() == 1 ? numeric : List.of();
        }

        private static boolean isNumeric(DataType type)
        {
            return type instanceof DataType.Decimal || (type instanceof DataType.Primitive primitive && switch (primitive) {
                case INT8, INT16, INT32, INT64, FLOAT32, FLOAT64 -> true;
                default -> false;
            });
        }

        @Override
        public String toString()
        {
            return "$value";
        }
    }

    /// Every field, in order.
    record Wildcard()
            implements ColumnReference
    {
        @Override
        public List<Integer> find(Schema schema)
        {
            return positions(schema, _ -> true);
        }

        @Override
        public String toString()
        {
            return "*";
        }
    }

    private static List<Integer> positions(Schema schema, Predicate<Field> matches)
    {
        return IntStream.range(0, schema.size()).filter(position -> matches.test(schema.field(position))).boxed().toList();
    }

    private static String quote(String part)
    {
        return part.matches("\\w+") ? part : '"' + part.replace("\"", "\"\"") + '"';
    }

    private static String unquote(String part)
    {
        return part.startsWith("\"") ? part.substring(1, part.length() - 1).replace("\"\"", "\"") : part;
    }
}
