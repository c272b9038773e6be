package io.qfc.plugin.metadata;

import com.google.common.collect.ImmutableList;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.Member;
import io.qfc.metastore.definition.Column;
import io.qfc.metastore.definition.DefinitionBuilder;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.plugin.metadata.property.TableProperties;
import io.qfc.plugin.metadata.property.WriteSettings;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.transaction.DerivedName;
import io.qfc.plugin.transaction.QfcTransaction;
import io.qfc.plugin.type.Literals;
import io.qfc.plugin.type.Scalars;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ColumnPosition;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.type.Type;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;

import static io.trino.spi.StandardErrorCode.COLUMN_NOT_FOUND;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static java.util.Objects.requireNonNull;

/// ALTER TABLE and COMMENT ON. Each change is one commit on the table's latest definition, and rewrites no data.
public final class TableAlterer
{
    private final QfcTransaction transaction;
    private final TableProperties properties;
    private final Literals literals;

    public TableAlterer(QfcTransaction transaction, TableProperties properties, Literals literals)
    {
        this.transaction = requireNonNull(transaction, "transaction is null");
        this.properties = requireNonNull(properties, "properties is null");
        this.literals = requireNonNull(literals, "literals is null");
    }

    /// Existing rows take the column's default, and keep it when the default is changed later.
    public void addColumn(ConnectorSession session, QfcTableHandle table, ColumnMetadata column, ColumnPosition position)
    {
        Field field = TableDefinitionMapper.toField(column);
        Optional<Scalar> initialDefault = column.getDefaultValue()
                .map(literal -> literals.evaluate(session, literal, column.getType()))
                .map(value -> {
                    if (!field.storageType().children().isEmpty()) {
                        throw new TrinoException(NOT_SUPPORTED, "Column '%s' cannot be added with a default, since it is an array, map or row".formatted(column.getName()));
                    }
                    return Scalars.toScalar(column.getType(), value);
                });
        alter(table, builder -> builder.addColumn(index(builder.columns(), position), field, column.getComment(), column.getDefaultValue(), initialDefault));
    }

    private static int index(List<Column> columns, ColumnPosition position)
    {
        return switch (position) {
            case ColumnPosition.First _ -> 0;
            case ColumnPosition.Last _ -> columns.size();
            case ColumnPosition.After(String name) -> FieldNames.columnPosition(columns, name) + 1;
        };
    }

    public void dropColumn(QfcTableHandle table, QfcColumnHandle column)
    {
        alterColumn(table, column, builder -> builder.dropField(fieldId(column)));
    }

    public void renameColumn(QfcTableHandle table, QfcColumnHandle column, String name)
    {
        TableDefinitionMapper.checkColumnName(name);
        alterColumn(table, column, builder -> builder.renameField(fieldId(column), name));
    }

    public void setColumnType(QfcTableHandle table, QfcColumnHandle column, Type type)
    {
        if (!column.type().equals(type)) {
            setType(table, column.name(), type, _ -> fieldId(column));
        }
    }

    public void dropNotNull(QfcTableHandle table, QfcColumnHandle column)
    {
        alterColumn(table, column, builder -> builder.dropNotNull(fieldId(column)));
    }

    public void setDefault(QfcTableHandle table, QfcColumnHandle column, Optional<String> literal)
    {
        alterColumn(table, column, builder -> builder.setColumnDefault(fieldId(column), literal));
    }

    public void setColumnComment(QfcTableHandle table, QfcColumnHandle column, Optional<String> comment)
    {
        alterColumn(table, column, builder -> builder.setColumnComment(fieldId(column), comment));
    }

    public void addField(QfcTableHandle table, List<String> parentPath, String name, Type type, boolean ignoreExisting)
    {
        Member member = Member.of(name, TypeMapping.toPlainType(type));
        alter(table, builder -> {
            FieldNames.Found parent = FieldNames.find(builder.columns(), parentPath);
            if (!ignoreExisting || parent.child(name).isEmpty()) {
                builder.addMember(parent.ids().id(), member);
            }
        });
    }

    public void dropField(QfcTableHandle table, QfcColumnHandle column, List<String> memberPath)
    {
        List<String> path = ImmutableList.<String>builder().add(column.name()).addAll(memberPath).build();
        alter(table, builder -> builder.dropField(FieldNames.find(builder.columns(), path).ids().id()));
    }

    public void renameField(QfcTableHandle table, List<String> path, String name)
    {
        alter(table, builder -> builder.renameField(FieldNames.find(builder.columns(), path).ids().id(), name));
    }

    public void setFieldType(QfcTableHandle table, List<String> path, Type type)
    {
        setType(table, String.join(".", path), type, builder -> FieldNames.find(builder.columns(), path).ids().id());
    }

    public void setComment(QfcTableHandle table, Optional<String> comment)
    {
        alter(table, builder -> builder.setComment(comment));
    }

    public void setProperties(QfcTableHandle table, Map<String, Optional<Object>> values)
    {
        commit(table, builder -> properties.set(builder, values));
    }

    private void setType(QfcTableHandle table, String fieldName, Type type, ToIntFunction<DefinitionBuilder> fieldId)
    {
        DataType target = TypeMapping.toStorageType(type);
        try {
            alter(table, builder -> builder.setType(fieldId.applyAsInt(builder), target));
        }
        catch (MetastoreException.Invalid e) {
            throw new TrinoException(NOT_SUPPORTED, "Cannot change '%s' to %s, since a type can only be widened. %s".formatted(fieldName, type.getDisplayName(), e.getMessage()), e);
        }
    }

    private static int fieldId(QfcColumnHandle column)
    {
        if (!(column instanceof QfcColumnHandle.Stored stored)) {
            throw new TrinoException(NOT_SUPPORTED, "Cannot alter hidden column '%s'".formatted(column.name()));
        }
        return stored.fieldId();
    }

    private void alterColumn(QfcTableHandle table, QfcColumnHandle column, Consumer<DefinitionBuilder> edit)
    {
        int id = fieldId(column);
        alter(table, builder -> {
            if (builder.columns().stream().noneMatch(present -> present.id() == id)) {
                throw new TrinoException(COLUMN_NOT_FOUND, "Column '%s' has just been dropped".formatted(column.name()));
            }
            edit.accept(builder);
        });
    }

    private void alter(QfcTableHandle table, Consumer<DefinitionBuilder> edit)
    {
        if (DerivedName.viewStoredIn(table.name()).isPresent()) {
            throw new TrinoException(NOT_SUPPORTED, "Cannot alter %s, whose columns are those of its materialized view".formatted(table.name()));
        }
        commit(table, edit);
    }

    private void commit(QfcTableHandle table, Consumer<DefinitionBuilder> edit)
    {
        transaction.table(table.tableId()).alter(definition -> {
            DefinitionBuilder builder = definition.toBuilder();
            edit.accept(builder);
            return WriteSettings.markIfChanged(definition, properties.build(builder), System.currentTimeMillis());
        });
    }
}
