package io.qfc.plugin.maintenance;

import com.google.common.base.Strings;
import io.qfc.metastore.catalog.DroppedTable;
import io.qfc.metastore.catalog.Relation;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.security.TableAccess;
import io.qfc.plugin.transaction.QfcTransaction;
import io.qfc.plugin.transaction.QfcTransactionManager;
import io.trino.spi.TrinoException;
import io.trino.spi.classloader.ThreadContextClassLoader;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.procedure.Procedure;
import org.jspecify.annotations.Nullable;

import java.lang.invoke.MethodHandles;
import java.util.List;

import static io.qfc.plugin.transaction.RelationNames.toRelationName;
import static io.trino.spi.StandardErrorCode.INVALID_PROCEDURE_ARGUMENT;
import static io.trino.spi.StandardErrorCode.TABLE_NOT_FOUND;
import static io.trino.spi.type.VarcharType.VARCHAR;

/// `undrop_table(schema_name, table_name)` brings back the table that was last dropped under a name, with its history.
final class UndropTable
{
    private final QfcTransactionManager transactions;

    UndropTable(QfcTransactionManager transactions)
    {
        this.transactions = transactions;
    }

    Procedure procedure()
    {
        return Procedures.of("undrop_table", List.of(new Procedure.Argument("SCHEMA_NAME", VARCHAR), new Procedure.Argument("TABLE_NAME", VARCHAR)), MethodHandles.lookup(), this);
    }

    public void execute(ConnectorAccessControl accessControl, @Nullable String schemaName, @Nullable String tableName)
    {
        if (Strings.isNullOrEmpty(schemaName) || Strings.isNullOrEmpty(tableName)) {
            throw new TrinoException(INVALID_PROCEDURE_ARGUMENT, "undrop_table needs a schema_name and a table_name");
        }
        SchemaTableName name = new SchemaTableName(schemaName, tableName);
        TableAccess access = new TableAccess(accessControl, name);
        access.checkCanDrop(Relation.Kind.TABLE);
        access.checkCanCreate();
        try (var _ = new ThreadContextClassLoader(getClass().getClassLoader())) {
            Failures.run("undrop table " + name, () -> transactions.run(transaction -> undrop(transaction, name)));
        }
    }

    private static void undrop(QfcTransaction transaction, SchemaTableName name)
    {
        DroppedTable dropped = transaction.listDroppedTables().reversed().stream()
                .filter(table -> table.relation().kind() == Relation.Kind.TABLE && table.relation().name().equals(toRelationName(name)))
                .findFirst()
                .orElseThrow(() -> new TrinoException(TABLE_NOT_FOUND, "No table %s has been dropped, or it has been purged. See system.dropped_tables".formatted(name)));
        transaction.undropTable(dropped.tableId());
    }
}
