package io.qfc.plugin.metadata.system;

import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.metadata.property.FileProperties;
import io.qfc.plugin.metadata.property.TableProperties;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorSession;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

import static io.trino.spi.type.VarcharType.VARCHAR;

/// The properties that are set, and the defaults that decide how files are written.
record PropertiesReport(TableDefinition table, TableProperties properties)
        implements Report
{
    @Override
    public List<ColumnMetadata> columns()
    {
        return List.of(new ColumnMetadata("key", VARCHAR), new ColumnMetadata("value", VARCHAR));
    }

    @Override
    public Stream<List<@Nullable Object>> rows(ConnectorSession session, Set<Integer> wanted)
    {
        Map<String, Object> values = new TreeMap<>(properties.get(table));
        values.putAll(FileProperties.inEffect(table));
        return values.entrySet().stream().map(entry -> Values.row(entry.getKey(), entry.getValue().toString()));
    }

    @Override
    public boolean showsValues()
    {
        return false;
    }
}
