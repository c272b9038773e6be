package io.qfc.plugin.maintenance;

import com.google.common.collect.ImmutableMap;
import com.google.inject.Inject;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.table.Commit;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.read.RowValueMatcher;
import io.qfc.plugin.read.TableScanFactory;
import io.qfc.plugin.security.TableAccess;
import io.qfc.plugin.transaction.QfcTransaction;
import io.qfc.plugin.transaction.TableTransaction;
import io.qfc.plugin.write.InsertCommitter;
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
import static java.util.Objects.requireNonNull;

/// Undoes one commit and keeps the later ones.
final class RevertSnapshot
        implements TableProcedure.Local<RevertSnapshot.Call>
{
    private final TableScanFactory scans;

    public record Call(SchemaTableName name, TableId tableId, long version)
            implements ConnectorTableExecuteHandle {}

    @Inject
    RevertSnapshot(TableScanFactory scans)
    {
        this.scans = requireNonNull(scans, "scans is null");
    }

    @Override
    public TableProcedureMetadata metadata()
    {
        return new TableProcedureMetadata("REVERT_SNAPSHOT", coordinatorOnly(), List.of(longProperty(RollbackToSnapshot.SNAPSHOT_ID, "The snapshot whose commit to undo", null, false)));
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
        InsertCommitter.checkRowsMayChange(table);
        if (!(arguments.get(RollbackToSnapshot.SNAPSHOT_ID) instanceof Long version)) {
            throw new TrinoException(INVALID_PROCEDURE_ARGUMENT, "revert_snapshot needs a snapshot_id");
        }
        return new Call(table.name(), table.tableId(), version);
    }

    @Override
    public Map<String, Long> execute(ConnectorSession session, QfcTransaction transaction, Call call)
    {
        TableTransaction table = transaction.table(call.tableId());
        Snapshot snapshot = Failures.call(
                "revert snapshot %s of table %s".formatted(call.version(), call.name()),
                () -> table.revertSnapshot(call.version(), new RowValueMatcher(scans, call.name(), table.directory())));
        return ImmutableMap.of(
                "snapshot_id", snapshot.version(),
                "deleted_records", snapshot.commit().count(Commit.DELETED_RECORDS),
                "restored_records", snapshot.commit().count(Commit.ADDED_RECORDS),
                "total_records", snapshot.rowCount());
    }
}
