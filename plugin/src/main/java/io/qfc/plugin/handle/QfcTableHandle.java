package io.qfc.plugin.handle;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.google.common.collect.ImmutableList;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.table.Snapshot;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.SchemaTableName;
import org.jspecify.annotations.Nullable;

import java.util.List;

import static java.util.Objects.requireNonNull;

/// One snapshot of one table. Everything a query learns of the table comes from that snapshot.
///
/// @param name what the table was called when the query began
/// @param tableId the table's identity, which survives renames and is never reused
/// @param rewrittenFiles the only files to scan, when they are to be replaced; workers are not told
public record QfcTableHandle(
        SchemaTableName name,
        TableId tableId,
        long version,
        SerializedDefinition serializedDefinition,
        Pushdown pushdown,
        @JsonIgnore @Nullable List<DataFile> rewrittenFiles)
        implements ConnectorTableHandle
{
    public QfcTableHandle
    {
        requireNonNull(name, "name is null");
        requireNonNull(tableId, "tableId is null");
        requireNonNull(pushdown, "pushdown is null");
    }

    /// The whole of a snapshot, with nothing pushed down.
    public static QfcTableHandle of(SchemaTableName name, Snapshot snapshot)
    {
        return new QfcTableHandle(name, snapshot.tableId(), snapshot.version(), new SerializedDefinition(snapshot.definition()), Pushdown.NONE, null);
    }

    public QfcTableHandle withPushdown(Pushdown newPushdown)
    {
        return new QfcTableHandle(name, tableId, version, serializedDefinition, newPushdown, rewrittenFiles);
    }

    /// Every live row of `files`, whatever had been pushed down.
    public QfcTableHandle rewriting(List<DataFile> files)
    {
        return new QfcTableHandle(name, tableId, version, serializedDefinition, Pushdown.NONE, ImmutableList.copyOf(files));
    }

    /// Whether this is a call of `read_files`, behind which the catalog has no table.
    @JsonIgnore
    public boolean isOutside()
    {
        return version == Snapshot.DETACHED_VERSION;
    }

    public TableDefinition definition()
    {
        return serializedDefinition.definition();
    }

    @Override
    public String toString()
    {
        return name + (isOutside() ? "" : "@" + version) + pushdown;
    }
}
