package io.qfc.plugin.external;

import com.google.inject.Inject;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.maintenance.Procedures;
import io.qfc.plugin.security.TableAccess;
import io.qfc.plugin.transaction.QfcTransaction;
import io.qfc.plugin.transaction.QfcTransactionManager;
import io.trino.spi.TrinoException;
import io.trino.spi.classloader.ThreadContextClassLoader;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.procedure.Procedure;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.stream.Stream;

import static io.trino.spi.StandardErrorCode.INVALID_PROCEDURE_ARGUMENT;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Objects.requireNonNull;

/// `import_files(schema_name, table_name, location)` makes a table of copies of outside files.
final class ImportFiles
{
    private final ExternalFiles files;
    private final QfcTransactionManager transactions;

    @Inject
    ImportFiles(ExternalFiles files, QfcTransactionManager transactions)
    {
        this.files = requireNonNull(files, "files is null");
        this.transactions = requireNonNull(transactions, "transactions is null");
    }

    Procedure procedure()
    {
        return Procedures.of("import_files", Stream.of("SCHEMA_NAME", "TABLE_NAME", "LOCATION").map(name -> new Procedure.Argument(name, VARCHAR)).toList(), MethodHandles.lookup(), this);
    }

    public void execute(ConnectorSession session, ConnectorAccessControl accessControl, @Nullable String schemaName, @Nullable String tableName, @Nullable String location)
    {
        if (schemaName == null || schemaName.isEmpty() || tableName == null || tableName.isEmpty()) {
            throw new TrinoException(INVALID_PROCEDURE_ARGUMENT, "import_files needs a schema_name and a table_name");
        }
        SchemaTableName name = new SchemaTableName(schemaName, tableName);
        new TableAccess(accessControl, name).checkCanCreate();
        try (var _ = new ThreadContextClassLoader(getClass().getClassLoader())) {
            transactions.run(transaction -> Failures.run("import files into table " + name, () -> importFiles(session, transaction, name, location)));
        }
    }

    private void importFiles(ConnectorSession session, QfcTransaction transaction, SchemaTableName name, @Nullable String location)
            throws IOException
    {
        transaction.beginStatement(session);
        TableDirectory directory = transaction.beginCreateTable(name);
        List<ExternalFile> found = files.find(session, location);
        TableDefinition definition = ColumnMatching.define(found);
        found.forEach(file -> ColumnMatching.match(file, definition));
        FileBatch copies = files.copy(session, found, directory, named -> ExternalFile.asDataFiles(named, definition));
        transaction.finishCreateTable(name, directory.id(), definition, copies);
    }
}
