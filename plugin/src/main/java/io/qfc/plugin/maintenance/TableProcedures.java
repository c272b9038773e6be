package io.qfc.plugin.maintenance;

import com.google.common.collect.Maps;
import com.google.inject.Inject;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.transaction.QfcTransaction;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableExecuteHandle;
import io.trino.spi.connector.TableProcedureMetadata;

import java.util.Map;
import java.util.Set;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static com.google.common.collect.MoreCollectors.onlyElement;
import static java.util.Objects.requireNonNull;

/// All the [TableProcedure]s of the catalog.
public final class TableProcedures
{
    private final Map<String, TableProcedure<?>> procedures;

    @Inject
    public TableProcedures(Set<TableProcedure<?>> procedures)
    {
        this.procedures = Maps.uniqueIndex(procedures, procedure -> procedure.metadata().getName());
    }

    public Set<TableProcedureMetadata> metadata()
    {
        return procedures.values().stream().map(TableProcedure::metadata).collect(toImmutableSet());
    }

    public ConnectorTableExecuteHandle plan(ConnectorSession session, ConnectorAccessControl accessControl, QfcTableHandle table, String name, Map<String, Object> arguments)
    {
        return requireNonNull(procedures.get(name), name).plan(session, accessControl, table, arguments);
    }

    public Map<String, Long> execute(ConnectorSession session, QfcTransaction transaction, ConnectorTableExecuteHandle call)
    {
        TableProcedure<?> procedure = procedures.values().stream().filter(candidate -> candidate.handleType().isInstance(call)).collect(onlyElement());
        return execute(session, transaction, (TableProcedure.Local<?>) procedure, call);
    }

    private static <H extends ConnectorTableExecuteHandle> Map<String, Long> execute(
            ConnectorSession session,
            QfcTransaction transaction,
            TableProcedure.Local<H> procedure,
            ConnectorTableExecuteHandle call)
    {
        return procedure.execute(session, transaction, procedure.handleType().cast(call));
    }
}
