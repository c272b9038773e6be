package io.qfc.plugin.maintenance;

import io.qfc.metastore.catalog.DroppedTable;
import io.qfc.metastore.catalog.Relation;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.security.TableAccess;
import io.qfc.plugin.transaction.QfcTransactionManager;
import io.trino.spi.classloader.ThreadContextClassLoader;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.procedure.Procedure;
import io.trino.spi.security.AccessDeniedException;

import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Set;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.qfc.plugin.transaction.RelationNames.toTrinoName;

/// `purge_dropped_tables()` deletes at once the files of those dropped tables that the user would have been allowed to drop.
final class PurgeDroppedTables
{
    private final QfcTransactionManager transactions;

    PurgeDroppedTables(QfcTransactionManager transactions)
    {
        this.transactions = transactions;
    }

    Procedure procedure()
    {
        return Procedures.of("purge_dropped_tables", List.of(), MethodHandles.lookup(), this);
    }

    public void execute(ConnectorAccessControl accessControl)
    {
        try (var _ = new ThreadContextClassLoader(getClass().getClassLoader())) {
            Failures.run("purge dropped tables", () -> transactions.run(transaction -> {
                Set<DroppedTable> allowed = transaction.listDroppedTables().stream().filter(table -> mayDrop(accessControl, table.relation())).collect(toImmutableSet());
                transaction.changeCatalog(catalog -> catalog.purge(allowed::contains));
            }));
        }
    }

    private static boolean mayDrop(ConnectorAccessControl accessControl, Relation relation)
    {
        try {
            new TableAccess(accessControl, toTrinoName(relation.name())).checkCanDrop(relation.kind());
            return true;
        }
        catch (AccessDeniedException _) {
            return false;
        }
    }
}
