package io.qfc.plugin.maintenance;

import com.google.common.collect.ImmutableMap;
import com.google.inject.Inject;
import io.airlift.units.Duration;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.table.Cleanup;
import io.qfc.metastore.table.Retention;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.security.TableAccess;
import io.qfc.plugin.transaction.QfcTransaction;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableExecuteHandle;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.TableProcedureMetadata;

import java.util.List;
import java.util.Map;

import static io.trino.spi.connector.TableProcedureExecutionMode.coordinatorOnly;

final class RemoveOrphanFiles
        implements TableProcedure.Local<RemoveOrphanFiles.Call>
{
    private final RetentionProperties retentions;

    public record Call(SchemaTableName name, TableId tableId, Duration threshold)
            implements ConnectorTableExecuteHandle {}

    @Inject
    RemoveOrphanFiles(RetentionProperties retentions)
    {
        this.retentions = retentions;
    }

    @Override
    public TableProcedureMetadata metadata()
    {
        return new TableProcedureMetadata("REMOVE_ORPHAN_FILES", coordinatorOnly(), List.of(RetentionProperties.thresholdArgument("Keep the files that are younger than this")));
    }

    @Override
    public Class<Call> handleType()
    {
        return Call.class;
    }

    @Override
    public Call plan(ConnectorSession session, ConnectorAccessControl accessControl, QfcTableHandle table, Map<String, Object> arguments)
    {
        new TableAccess(accessControl, table.name()).checkCanDelete();
        return new Call(table.name(), table.tableId(), RetentionProperties.threshold(arguments));
    }

    @Override
    public Map<String, Long> execute(ConnectorSession session, QfcTransaction transaction, Call call)
    {
        Retention retention = retentions.ofOrphans(session, call.threshold());
        Cleanup cleanup = Failures.call("remove orphan files of table " + call.name(), () -> transaction.table(call.tableId()).removeOrphanFiles(retention));
        return ImmutableMap.of(
                "active_files_count", cleanup.retainedFiles(),
                "deleted_files_count", cleanup.deletedFiles(),
                "deleted_bytes", cleanup.deletedBytes());
    }
}
