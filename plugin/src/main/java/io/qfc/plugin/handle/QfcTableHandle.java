package io.qfc.plugin.handle;

import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.SchemaTableName;

import static java.util.Objects.requireNonNull;

/// One snapshot of one table. Everything a query learns of the table comes from that snapshot.
///
/// @param name what the table was called when the query began
/// @param tableId the table's identity, which survives renames and is never reused
public record QfcTableHandle(SchemaTableName name, String tableId, long version)
        implements ConnectorTableHandle
{
    public QfcTableHandle
    {
        requireNonNull(name, "name is null");
        requireNonNull(tableId, "tableId is null");
    }

    @Override
    public String toString()
    {
        return name + "@" + version;
    }
}
