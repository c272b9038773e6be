package io.qfc.plugin.metadata.property;

import io.qfc.format.schema.DataType;
import io.qfc.metastore.definition.Column;
import io.qfc.metastore.definition.DefinitionBuilder;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.TrinoException;
import io.trino.spi.session.PropertyMetadata;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.Type;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

import static io.trino.spi.StandardErrorCode.INVALID_TABLE_PROPERTY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Objects.requireNonNull;

/// A table property that is an array of entries, each of which refers to one field.
abstract class ListProperty<T>
        implements TableProperty
{
    private final PropertyMetadata<?> metadata;
    private final TypeMapping types;

    ListProperty(String name, String description, TypeMapping types)
    {
        this.metadata = textArray(name, description);
        this.types = requireNonNull(types, "types is null");
    }

    static PropertyMetadata<?> textArray(String name, String description)
    {
        return new PropertyMetadata<>(name, description, new ArrayType(VARCHAR), List.class, null, false, value -> (List<?>) value, value -> value);
    }

    /// The entries of a value of a [#textArray].
    static List<String> texts(String name, Optional<Object> value)
    {
        List<?> entries = (List<?>) value.orElse(List.of());
        if (entries.stream().anyMatch(Objects::isNull)) {
            throw new TrinoException(INVALID_TABLE_PROPERTY, name + " cannot contain null");
        }
        return entries.stream().map(String.class::cast).toList();
    }

    abstract T parse(List<Column> columns, String text);

    abstract String print(TableDefinition table, T entry);

    abstract void store(DefinitionBuilder table, List<T> entries);

    abstract List<T> entries(TableDefinition table);

    abstract int fieldId(T entry);

    abstract boolean accepts(T entry, DataType storageType, Type type);

    /// No two entries may have the same.
    Object identity(T entry)
    {
        return fieldId(entry);
    }

    final String name()
    {
        return metadata.getName();
    }

    @Override
    public final PropertyMetadata<?> metadata()
    {
        return metadata;
    }

    @Override
    public final void set(DefinitionBuilder table, Optional<Object> value)
    {
        store(table, texts(name(), value).stream().map(text -> parse(table.columns(), text)).toList());
    }

    @Override
    public final Optional<Object> get(TableDefinition table)
    {
        List<String> texts = entries(table).stream().map(entry -> print(table, entry)).toList();
        return texts.isEmpty() ? Optional.empty() : Optional.of(texts);
    }

    @Override
    public void check(TableDefinition table)
    {
        Set<Object> seen = new HashSet<>();
        for (T entry : entries(table)) {
            DataType storageType = table.fileSchema().field(fieldId(entry)).type();
            Type type = table.findColumn(fieldId(entry)).map(column -> types.toTrinoType(column.field().type())).orElseGet(() -> types.toTrinoType(storageType));
            if (!accepts(entry, storageType, type)) {
                throw new TrinoException(INVALID_TABLE_PROPERTY, "%s cannot have '%s': the type is %s".formatted(name(), print(table, entry), type.getDisplayName()));
            }
            if (!seen.add(identity(entry))) {
                throw new TrinoException(INVALID_TABLE_PROPERTY, "%s repeats '%s'".formatted(name(), print(table, entry)));
            }
        }
    }
}
