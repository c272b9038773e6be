package io.qfc.plugin.plan;

import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.SchemaTableName;

/// A table whose log cannot be read. It can be dropped or renamed; anything else fails with the cause. It never reaches a worker.
public record DamagedTableHandle(SchemaTableName name, RuntimeException failure)
        implements ConnectorTableHandle
{
    /// @throws RuntimeException the failure, if the table is damaged
    public static QfcTableHandle readable(ConnectorTableHandle table)
    {
        if (table instanceof DamagedTableHandle damaged) {
            throw damaged.failure();
        }
        return (QfcTableHandle) table;
    }

    public static SchemaTableName nameOf(ConnectorTableHandle table)
    {
        return table instanceof DamagedTableHandle damaged ? damaged.name() : ((QfcTableHandle) table).name();
    }
}
