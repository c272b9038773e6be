package io.qfc.plugin.plan;

import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.TableId;
import io.trino.spi.connector.ConnectorInsertTableHandle;
import io.trino.spi.connector.ConnectorOutputTableHandle;
import io.trino.spi.connector.SchemaTableName;

import java.util.UUID;

/// All that a worker needs to write files for a table, and the coordinator to commit them.
///
/// @param createsTable whether the catalog does not have the table yet
/// @param serializedDefinition the definition that the files are written under
/// @param operationId makes a repeated commit do nothing
public record QfcWriteHandle(SchemaTableName name, TableId tableId, boolean createsTable, SerializedDefinition serializedDefinition, String operationId)
        implements ConnectorInsertTableHandle, ConnectorOutputTableHandle
{
    public static QfcWriteHandle begin(SchemaTableName name, TableId tableId, boolean createsTable, TableDefinition definition)
    {
        return new QfcWriteHandle(name, tableId, createsTable, new SerializedDefinition(definition), UUID.randomUUID().toString());
    }

    /// A write on top of the snapshot that `table` stands for.
    public static QfcWriteHandle begin(QfcTableHandle table)
    {
        return begin(table.name(), table.tableId(), false, table.definition());
    }

    public TableDefinition definition()
    {
        return serializedDefinition.definition();
    }

    @Override
    public String toString()
    {
        return name.toString();
    }
}
