package io.qfc.plugin.metadata.property;

import com.google.common.primitives.Ints;
import io.qfc.metastore.definition.Column;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.TableDefinition;
import io.trino.spi.TrinoException;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.trino.spi.StandardErrorCode.INVALID_TABLE_PROPERTY;

/// A column or a transform of one, in Iceberg's syntax.
final class PartitionSyntax
{
    private static final Pattern IDENTITY = Pattern.compile(FieldSyntax.NAME);
    private static final Pattern CALL = Pattern.compile("(?<transform>[a-zA-Z]++)\\s*+\\(\\s*+" + FieldSyntax.NAME + "\\s*+(?:,\\s*+(?<argument>-?[0-9]++)\\s*+)?\\)");
    /// Every bucket that a write has rows for gets a file of its own, so more would only make tiny files.
    private static final int MAX_BUCKETS = 1_000_000;

    private PartitionSyntax() {}

    /// @param property whose value has the text
    static PartitionField parse(String property, List<Column> columns, String text)
    {
        if (IDENTITY.matcher(text.strip()).matches()) {
            return PartitionField.of(FieldSyntax.resolve(property, columns, text.strip()), PartitionField.Transform.IDENTITY);
        }
        Matcher call = CALL.matcher(text.strip());
        PartitionField.Transform transform = Arrays.stream(PartitionField.Transform.values())
                .filter(candidate -> call.matches() && candidate.toString().equalsIgnoreCase(call.group("transform")) && candidate.takesArgument() == (call.group("argument") != null))
                .findFirst()
                .orElseThrow(() -> new TrinoException(
                        INVALID_TABLE_PROPERTY,
                        "%s has '%s', which is none of x, year(x), month(x), day(x), hour(x), bucket(x, count), truncate(x, width) and void(x)".formatted(property, text)));
        int fieldId = FieldSyntax.resolve(property, columns, call.group("name"));
        if (!transform.takesArgument()) {
            return PartitionField.of(fieldId, transform);
        }
        int maximum = transform == PartitionField.Transform.BUCKET ? MAX_BUCKETS : Integer.MAX_VALUE;
        Integer argument = Ints.tryParse(call.group("argument"));
        if (argument == null || argument < 1 || argument > maximum) {
            throw new TrinoException(INVALID_TABLE_PROPERTY, "%s has '%s', whose number must be from 1 to %s".formatted(property, text, maximum));
        }
        return new PartitionField(fieldId, transform, argument);
    }

    static String print(TableDefinition table, PartitionField field)
    {
        String source = FieldSyntax.identifier(table, field.sourceId());
        if (field.transform() == PartitionField.Transform.IDENTITY) {
            return source;
        }
        return field.transform().takesArgument() ? "%s(%s, %s)".formatted(field.transform(), source, field.argument()) : "%s(%s)".formatted(field.transform(), source);
    }
}
