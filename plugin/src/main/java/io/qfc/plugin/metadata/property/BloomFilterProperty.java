package io.qfc.plugin.metadata.property;

import com.google.inject.Inject;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.container.FormatVersion;
import io.qfc.format.schema.DataType;
import io.qfc.metastore.definition.Column;
import io.qfc.metastore.definition.DefinitionBuilder;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.TrinoException;
import io.trino.spi.type.Type;

import java.util.List;

import static io.trino.spi.StandardErrorCode.INVALID_TABLE_PROPERTY;

/// `bloom_filter_columns`, whose entries are bare names, with dots before the fields of rows.
final class BloomFilterProperty
        extends ListProperty<Integer>
{
    @Inject
    BloomFilterProperty(TypeMapping types)
    {
        super("bloom_filter_columns", "Columns that get bloom filters, which speed up lookups of single values", types);
    }

    @Override
    Integer parse(List<Column> columns, String text)
    {
        return FieldSyntax.find(name(), columns, text);
    }

    @Override
    String print(TableDefinition table, Integer fieldId)
    {
        return FieldSyntax.dottedName(table, fieldId);
    }

    @Override
    void store(DefinitionBuilder table, List<Integer> fieldIds)
    {
        table.setBloomFields(fieldIds);
    }

    @Override
    List<Integer> entries(TableDefinition table)
    {
        return table.bloomFields();
    }

    @Override
    int fieldId(Integer fieldId)
    {
        return fieldId;
    }

    @Override
    boolean accepts(Integer fieldId, DataType storageType, Type type)
    {
        return ValueOrder.of(storageType).isPresent();
    }

    @Override
    public void check(TableDefinition table)
    {
        super.check(table);
        if (!table.bloomFields().isEmpty() && FileProperties.formatVersion(table) == FormatVersion.V1) {
            throw new TrinoException(INVALID_TABLE_PROPERTY, "format_version 1 has no bloom filters");
        }
    }
}
