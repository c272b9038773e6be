package io.qfc.plugin.metadata.property;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.inject.Inject;
import io.qfc.metastore.definition.DefinitionBuilder;
import io.qfc.metastore.definition.TableDefinition;
import io.trino.spi.session.PropertyMetadata;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import static com.google.common.collect.ImmutableList.toImmutableList;

/// All the [TableProperty]s of the catalog.
public final class TableProperties
{
    private final Map<String, TableProperty> properties;

    @Inject
    public TableProperties(Set<TableProperty> properties)
    {
        this.properties = Maps.uniqueIndex(properties, property -> property.metadata().getName());
    }

    public List<PropertyMetadata<?>> metadata()
    {
        return properties.values().stream().map(TableProperty::metadata).collect(toImmutableList());
    }

    /// Sets those of the values that are table properties. An empty value stands for the default.
    public void set(DefinitionBuilder table, Map<String, Optional<Object>> values)
    {
        properties.forEach((name, property) -> {
            Optional<Object> value = values.get(name);
            if (value != null) {
                property.set(table, value);
            }
        });
    }

    public Map<String, Object> get(TableDefinition table)
    {
        ImmutableMap.Builder<String, Object> values = ImmutableMap.builder();
        properties.forEach((name, property) -> property.get(table).ifPresent(value -> values.put(name, value)));
        return values.buildOrThrow();
    }

    /// Builds a definition, which every property must accept.
    public TableDefinition build(DefinitionBuilder table)
    {
        TableDefinition definition = table.build();
        properties.values().forEach(property -> property.check(definition));
        return definition;
    }
}
