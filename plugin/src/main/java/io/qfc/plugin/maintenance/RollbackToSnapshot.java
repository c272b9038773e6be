package io.qfc.plugin.maintenance;

import com.google.common.collect.ImmutableMap;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.table.Commit;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.security.TableAccess;
import io.qfc.plugin.transaction.QfcTransaction;
import io.qfc.plugin.transaction.TableTransaction;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableExecuteHandle;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.TableProcedureMetadata;

import java.util.List;
import java.util.Map;

import static io.trino.spi.StandardErrorCode.INVALID_PROCEDURE_ARGUMENT;
import static io.trino.spi.connector.TableProcedureExecutionMode.coordinatorOnly;
import static io.trino.spi.session.PropertyMetadata.longProperty;

/// Commits an earlier snapshot's rows as a new snapshot, so a rollback can itself be undone.
final class RollbackToSnapshot
        implements TableProcedure.Local<RollbackToSnapshot.Call>
{
    static final String SNAPSHOT_ID = "snapshot_id";

    public record Call(SchemaTableName name, TableId tableId, long version)
            implements ConnectorTableExecuteHandle {}

    @Override
    public TableProcedureMetadata metadata()
    {
        return new TableProcedureMetadata("ROLLBACK_TO_SNAPSHOT", coordinatorOnly(), List.of(longProperty(SNAPSHOT_ID, "The snapshot whose rows to restore", null, false)));
    }

    @Override
    public Class<Call> handleType()
    {
        return Call.class;
    }

    @Override
    public Call plan(ConnectorSession session, ConnectorAccessControl accessControl, QfcTableHandle table, Map<String, Object> arguments)
    {
        new TableAccess(accessControl, table.name()).checkCanRewrite();
        if (!(arguments.get(SNAPSHOT_ID) instanceof Long version)) {
            throw new TrinoException(INVALID_PROCEDURE_ARGUMENT, "rollback_to_snapshot needs a snapshot_id");
        }
        return new Call(table.name(), table.tableId(), version);
    }

    @Override
    public Map<String, Long> execute(ConnectorSession session, QfcTransaction transaction, Call call)
    {
        TableTransaction table = transaction.table(call.tableId());
        return Failures.call("roll back table " + call.name(), () -> {
            // The history is read first, since nothing may fail once the rollback has been committed.
            long latest = table.snapshot().version();
            List<Commit> discarded = table.commitsBetween(table.snapshot(call.version()).version(), latest).stream().filter(Commit::changesRows).toList();
            Snapshot snapshot = table.restoreSnapshot(call.version());
            return ImmutableMap.of(
                    "snapshot_id", snapshot.version(),
                    "total_records", snapshot.rowCount(),
                    "discarded_commits_count", (long) discarded.size(),
                    "discarded_inserted_records", discarded.stream().mapToLong(commit -> commit.count(Commit.ADDED_RECORDS)).sum(),
                    "discarded_deleted_records", discarded.stream().mapToLong(commit -> commit.count(Commit.DELETED_RECORDS)).sum());
        });
    }
}
