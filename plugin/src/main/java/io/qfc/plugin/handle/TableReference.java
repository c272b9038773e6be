package io.qfc.plugin.handle;

import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.table.Snapshot;
import io.trino.spi.connector.SchemaTableName;

import static java.util.Objects.requireNonNull;

/// One snapshot of one table. Everything that a scan learns of the table comes from that snapshot.
///
/// @param name what the table was called when the query began
/// @param id the table's identity, which survives renames and is never reused
/// @param external whether these are the files of a `read_files` call, behind which the catalog has no table
public record TableReference(SchemaTableName name, TableId id, long version, boolean external, SerializedDefinition serializedDefinition)
{
    public TableReference
    {
        requireNonNull(name, "name is null");
        requireNonNull(id, "id is null");
        requireNonNull(serializedDefinition, "serializedDefinition is null");
    }

    public static TableReference of(SchemaTableName name, Snapshot snapshot)
    {
        return new TableReference(name, snapshot.tableId(), snapshot.version(), false, new SerializedDefinition(snapshot.definition()));
    }

    public static TableReference ofExternal(SchemaTableName name, Snapshot files)
    {
        return new TableReference(name, files.tableId(), files.version(), true, new SerializedDefinition(files.definition()));
    }

    public TableDefinition definition()
    {
        return serializedDefinition.definition();
    }

    @Override
    public String toString()
    {
        return external ? name.toString() : name + "@" + version;
    }
}
