package io.qfc.plugin.metadata.property;

import com.google.inject.Inject;
import io.qfc.format.schema.DataType;
import io.qfc.metastore.definition.Column;
import io.qfc.metastore.definition.DefinitionBuilder;
import io.qfc.metastore.definition.SortField;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.TrinoException;
import io.trino.spi.type.Type;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.trino.spi.StandardErrorCode.INVALID_TABLE_PROPERTY;

/// `sorted_by`, in Iceberg's syntax and with its defaults: ascending, and null as the least value.
final class SortedByProperty
        extends ListProperty<SortField>
{
    private static final Pattern KEY = Pattern.compile(FieldSyntax.NAME + "(?:\\s++(?<direction>ASC|DESC))?(?:\\s++NULLS\\s++(?<nulls>FIRST|LAST))?", Pattern.CASE_INSENSITIVE);

    @Inject
    SortedByProperty(TypeMapping types)
    {
        super("sorted_by", "Columns by which the rows of each file are sorted", types);
    }

    @Override
    SortField parse(List<Column> columns, String text)
    {
        Matcher key = KEY.matcher(text.strip());
        if (!key.matches()) {
            throw new TrinoException(INVALID_TABLE_PROPERTY, "sorted_by has '%s', which is not of the form: column [ASC | DESC] [NULLS FIRST | NULLS LAST]".formatted(text));
        }
        boolean ascending = !"DESC".equalsIgnoreCase(key.group("direction"));
        boolean nullsFirst = key.group("nulls") == null ? ascending : key.group("nulls").equalsIgnoreCase("FIRST");
        return new SortField(FieldSyntax.resolve(name(), columns, key.group("name")), ascending, nullsFirst);
    }

    @Override
    String print(TableDefinition table, SortField field)
    {
        return "%s %s NULLS %s".formatted(FieldSyntax.identifier(table, field.fieldId()), field.ascending() ? "ASC" : "DESC", field.nullsFirst() ? "FIRST" : "LAST");
    }

    @Override
    void store(DefinitionBuilder table, List<SortField> fields)
    {
        table.setSortOrder(fields);
    }

    @Override
    List<SortField> entries(TableDefinition table)
    {
        return table.sortOrder();
    }

    @Override
    int fieldId(SortField field)
    {
        return field.fieldId();
    }

    @Override
    boolean accepts(SortField field, DataType storageType, Type type)
    {
        return type.isOrderable();
    }
}
