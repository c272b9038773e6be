package io.qfc.plugin.outside;

import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.SchemaTableName;

import java.util.Map;
import java.util.Optional;

/// What copying files asks of access control, beyond the right to execute the procedure: the same as the statements that it stands for.
/// The engine's access control supplies the security context itself, and insists on being given none.
@SuppressWarnings("NullAway")
final class AccessChecks
{
    private AccessChecks() {}

    static void checkCanCreate(ConnectorAccessControl accessControl, SchemaTableName table)
    {
        accessControl.checkCanCreateTable(null, table, Map.of());
    }

    static void checkCanInsert(ConnectorAccessControl accessControl, SchemaTableName table)
    {
        accessControl.checkCanInsertIntoTable(null, table, Optional.empty());
    }

    static void checkCanAddColumn(ConnectorAccessControl accessControl, SchemaTableName table)
    {
        accessControl.checkCanAddColumn(null, table);
    }
}
