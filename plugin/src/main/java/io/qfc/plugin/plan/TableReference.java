package io.qfc.plugin.plan;

import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.table.Snapshot;
import io.trino.spi.connector.SchemaTableName;

import static java.util.Objects.requireNonNull;

/// One snapshot of one table. Everything that a scan learns of the table comes from that snapshot.
///
/// @param name what the table was called when the query began
/// @param id the table's identity, which survives renames and is never reused
/// @param version for a working snapshot, that of its base
public record TableReference(SchemaTableName name, TableId id, long version, Source source, SerializedDefinition serializedDefinition)
{
    public enum Source
    {
        /// The table as its transaction sees it.
        WORKING_SNAPSHOT,
        /// A snapshot that the query names, by its version or its time.
        NAMED_SNAPSHOT,
        /// The files of a `read_files` call, behind which the catalog has no table.
        EXTERNAL_FILES,
    }

    public TableReference
    {
        requireNonNull(name, "name is null");
        requireNonNull(id, "id is null");
        requireNonNull(serializedDefinition, "serializedDefinition is null");
    }

    public static TableReference of(SchemaTableName name, Snapshot snapshot)
    {
        return of(name, snapshot, Source.WORKING_SNAPSHOT);
    }

    public static TableReference of(SchemaTableName name, Snapshot snapshot, Source source)
    {
        return new TableReference(name, snapshot.tableId(), snapshot.version(), source, new SerializedDefinition(snapshot.definition()));
    }

    public boolean external()
    {
        return source == Source.EXTERNAL_FILES;
    }

    public TableDefinition definition()
    {
        return serializedDefinition.definition();
    }

    @Override
    public String toString()
    {
        return external() ? name.toString() : name + "@" + version;
    }
}
