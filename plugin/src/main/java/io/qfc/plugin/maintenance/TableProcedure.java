package io.qfc.plugin.maintenance;

import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.transaction.QfcTransaction;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableExecuteHandle;
import io.trino.spi.connector.TableProcedureMetadata;

import java.util.Map;

/// One procedure of `ALTER TABLE ... EXECUTE`.
///
/// @param <H> carries a call from planning to execution, as JSON
public interface TableProcedure<H extends ConnectorTableExecuteHandle>
{
    /// The name is in upper case.
    TableProcedureMetadata metadata();

    Class<H> handleType();

    /// Checks the arguments. It changes nothing, since the statement may only be explained.
    H plan(ConnectorSession session, ConnectorAccessControl accessControl, QfcTableHandle table, Map<String, Object> arguments);

    /// A procedure that scans no table, and runs on the coordinator.
    interface Local<H extends ConnectorTableExecuteHandle>
            extends TableProcedure<H>
    {
        /// @return figures for the user, by name
        Map<String, Long> execute(ConnectorSession session, QfcTransaction transaction, H call);
    }
}
