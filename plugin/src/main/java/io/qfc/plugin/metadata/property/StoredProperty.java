package io.qfc.plugin.metadata.property;

import io.qfc.metastore.definition.DefinitionBuilder;
import io.qfc.metastore.definition.TableDefinition;
import io.trino.spi.TrinoException;
import io.trino.spi.session.PropertyMetadata;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

import static io.qfc.plugin.error.QfcErrorCode.QFC_UNSUPPORTED_FORMAT;

/// A property that is kept as text under its own name.
///
/// @param rule refuses a table that does not go with the property
record StoredProperty<T>(PropertyMetadata<T> metadata, Function<String, T> parser, Consumer<TableDefinition> rule)
        implements TableProperty
{
    Optional<T> value(TableDefinition table)
    {
        String text = table.properties().get(metadata.getName());
        try {
            return Optional.ofNullable(text).map(parser);
        }
        catch (IllegalArgumentException e) {
            throw new TrinoException(QFC_UNSUPPORTED_FORMAT, "The table's %s is %s, which this version does not know".formatted(metadata.getName(), text), e);
        }
    }

    @Override
    public void set(DefinitionBuilder table, Optional<Object> value)
    {
        value.ifPresentOrElse(present -> table.setProperty(metadata.getName(), present.toString()), () -> table.removeProperty(metadata.getName()));
    }

    @Override
    public Optional<Object> get(TableDefinition table)
    {
        return value(table).map(Object.class::cast);
    }

    @Override
    public void check(TableDefinition table)
    {
        rule.accept(table);
    }
}
