package io.qfc.plugin.metadata.property;

import com.google.inject.Inject;
import io.qfc.format.schema.DataType;
import io.qfc.metastore.definition.Column;
import io.qfc.metastore.definition.DefinitionBuilder;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.PartitionValues;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.type.Type;

import java.util.List;

/// `partitioning`, in Iceberg's syntax.
final class PartitioningProperty
        extends ListProperty<PartitionField>
{
    @Inject
    PartitioningProperty(TypeMapping types)
    {
        super("partitioning", "Columns, or transforms of them, by which rows are divided among files", types);
    }

    @Override
    PartitionField parse(List<Column> columns, String text)
    {
        return PartitionSyntax.parse(name(), columns, text);
    }

    @Override
    String print(TableDefinition table, PartitionField field)
    {
        return PartitionSyntax.print(table, field);
    }

    @Override
    void store(DefinitionBuilder table, List<PartitionField> fields)
    {
        table.setPartitioning(fields);
    }

    @Override
    List<PartitionField> entries(TableDefinition table)
    {
        return table.partitioning();
    }

    @Override
    int fieldId(PartitionField field)
    {
        return field.sourceId();
    }

    @Override
    boolean accepts(PartitionField field, DataType storageType, Type type)
    {
        return PartitionValues.supports(field.transform(), storageType);
    }

    /// A column may have several transforms, but each only once.
    @Override
    Object identity(PartitionField field)
    {
        return List.of(field.sourceId(), field.transform());
    }
}
