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
import static io.trino.spi.session.PropertyMetadata.booleanProperty;
import static io.trino.spi.session.PropertyMetadata.integerProperty;

final class ExpireSnapshots
        implements TableProcedure.Local<ExpireSnapshots.Call>
{
    private static final String RETAIN_LAST = "retain_last";

    private final RetentionProperties retentions;

    public record Call(SchemaTableName name, TableId tableId, Duration threshold, int retainLast)
            implements ConnectorTableExecuteHandle {}

    @Inject
    ExpireSnapshots(RetentionProperties retentions)
    {
        this.retentions = retentions;
    }

    @Override
    public TableProcedureMetadata metadata()
    {
        return new TableProcedureMetadata("EXPIRE_SNAPSHOTS", coordinatorOnly(), List.of(
                RetentionProperties.thresholdArgument("Keep the snapshots that were current within this time"),
                integerProperty(RETAIN_LAST, "Keep at least this many snapshots", 1, false),
                booleanProperty("clean_expired_metadata", "Accepted as in Iceberg; an expired snapshot's metadata always goes with it", false, false)));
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
        int retainLast = (int) arguments.getOrDefault(RETAIN_LAST, 1);
        if (retainLast < 1) {
            throw new TrinoException(INVALID_PROCEDURE_ARGUMENT, "retain_last must be at least 1, but is " + retainLast);
        }
        return new Call(table.name(), table.tableId(), RetentionProperties.threshold(arguments), retainLast);
    }

    @Override
    public Map<String, Long> execute(ConnectorSession session, QfcTransaction transaction, Call call)
    {
        Retention retention = retentions.ofSnapshots(session, call.threshold());
        Cleanup cleanup = Failures.call("expire snapshots of table " + call.name(), () -> transaction.table(call.tableId()).expireSnapshots(retention, call.retainLast()));
        return ImmutableMap.of(
                "expired_snapshots_count", cleanup.expiredSnapshots(),
                "deleted_files_count", cleanup.deletedFiles(),
                "deleted_bytes", cleanup.deletedBytes());
    }
}
