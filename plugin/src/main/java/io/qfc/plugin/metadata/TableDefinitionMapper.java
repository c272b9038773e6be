package io.qfc.plugin.metadata;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.inject.Inject;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.schema.Field;
import io.qfc.metastore.definition.Column;
import io.qfc.metastore.definition.DefinitionBuilder;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.metadata.property.TableProperties;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ColumnSchema;
import io.trino.spi.connector.ConnectorTableMetadata;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

import static io.trino.spi.StandardErrorCode.DUPLICATE_COLUMN_NAME;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static java.util.Objects.requireNonNull;

/// Translates between Trino's description of a table and the metastore's.
public final class TableDefinitionMapper
{
    private final TypeMapping types;
    private final TableProperties properties;

    @Inject
    public TableDefinitionMapper(TypeMapping types, TableProperties properties)
    {
        this.types = requireNonNull(types, "types is null");
        this.properties = requireNonNull(properties, "properties is null");
    }

    public TableDefinition define(ConnectorTableMetadata table)
    {
        return define(table, TableDefinition.builder());
    }

    /// @param builder has no columns yet
    public TableDefinition define(ConnectorTableMetadata table, DefinitionBuilder builder)
    {
        int position = 0;
        for (ColumnMetadata column : table.getColumns()) {
            builder.addColumn(position++, toField(column), column.getComment(), column.getDefaultValue(), Optional.empty());
        }
        builder.setComment(table.getComment());
        properties.set(builder, Maps.transformValues(table.getProperties(), Optional::ofNullable));
        return properties.build(builder);
    }

    static Field toField(ColumnMetadata column)
    {
        checkColumnName(column.getName());
        try {
            return Field.of(column.getName(), TypeMapping.toFieldType(column.getType())).withNullable(column.isNullable());
        }
        catch (TrinoException e) {
            throw new TrinoException(NOT_SUPPORTED, "Cannot store column '%s'. %s".formatted(column.getName(), e.getRawMessage()), e);
        }
        catch (FormatException e) {
            throw e.in("column '%s'".formatted(column.getName()));
        }
    }

    static void checkColumnName(String name)
    {
        if (name.equals(QfcColumnHandle.PATH.name()) || name.equals(QfcColumnHandle.ROW_ID.name())) {
            throw new TrinoException(DUPLICATE_COLUMN_NAME, "Column name '%s' is taken by a hidden column".formatted(name));
        }
    }

    public ConnectorTableMetadata tableMetadata(QfcTableHandle table)
    {
        TableDefinition definition = table.definition();
        return new ConnectorTableMetadata(table.name(), columns(definition), properties.get(definition), definition.comment());
    }

    /// The table's columns, and then the hidden ones.
    public List<ColumnMetadata> columns(TableDefinition definition)
    {
        return Stream.concat(definition.columns().stream().map(this::toMetadata), Stream.of(hidden(QfcColumnHandle.PATH))).toList();
    }

    /// The names and types of the table's own columns, as access control takes them.
    public List<ColumnSchema> columnSchemas(TableDefinition definition)
    {
        return definition.columns().stream().map(column -> toMetadata(column).getColumnSchema()).toList();
    }

    /// The table's columns by their names, and those that pushdown has added by their numbers.
    public Map<String, ColumnHandle> columnHandles(QfcTableHandle table)
    {
        Map<String, ColumnHandle> handles = new LinkedHashMap<>();
        table.definition().columns().forEach(column -> handles.put(column.name(), toHandle(column)));
        handles.put(QfcColumnHandle.PATH.name(), QfcColumnHandle.PATH);

        Plan.Scan scan = table.plan().scan();
        Set<QfcColumnHandle> added = new LinkedHashSet<>(scan.derivedColumns());
        scan.joinedDomain().getDomains().ifPresent(domains -> added.addAll(domains.keySet()));
        int number = 0;
        for (QfcColumnHandle column : added) {
            // A column of the table may have any name.
            while (handles.putIfAbsent("$" + number, column) != null) {
                number++;
            }
        }
        return ImmutableMap.copyOf(handles);
    }

    public QfcColumnHandle.Stored toHandle(Column column)
    {
        return new QfcColumnHandle.Stored(column.id(), column.name(), types.toTrinoType(column.field().type()));
    }

    public ColumnMetadata columnMetadata(QfcTableHandle table, QfcColumnHandle column)
    {
        if (!(column instanceof QfcColumnHandle.Stored stored)) {
            return hidden(column);
        }
        return table.definition().findColumn(stored.fieldId())
                .map(this::toMetadata)
                .orElseGet(() -> new ColumnMetadata(column.name(), column.type()));
    }

    private ColumnMetadata toMetadata(Column column)
    {
        return ColumnMetadata.builder()
                .setName(column.name())
                .setType(types.toTrinoType(column.field().type()))
                .setNullable(column.field().nullable())
                .setDefaultValue(column.defaultSql())
                .setComment(column.comment())
                .build();
    }

    private static ColumnMetadata hidden(QfcColumnHandle column)
    {
        return ColumnMetadata.builder().setName(column.name()).setType(column.type()).setHidden(true).build();
    }
}
