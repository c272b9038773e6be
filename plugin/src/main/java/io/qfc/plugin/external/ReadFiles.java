package io.qfc.plugin.external;

import com.google.inject.Inject;
import io.airlift.slice.Slice;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.metadata.TableDefinitionMapper;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.TableReference;
import io.qfc.plugin.transaction.QfcTransaction;
import io.qfc.plugin.transaction.QfcTransactionManager;
import io.qfc.plugin.transaction.TableFiles;
import io.trino.spi.classloader.ThreadContextClassLoader;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.TableFunctionApplicationResult;
import io.trino.spi.function.table.AbstractConnectorTableFunction;
import io.trino.spi.function.table.Argument;
import io.trino.spi.function.table.ConnectorTableFunctionHandle;
import io.trino.spi.function.table.Descriptor;
import io.trino.spi.function.table.ScalarArgument;
import io.trino.spi.function.table.ScalarArgumentSpecification;
import io.trino.spi.function.table.TableFunctionAnalysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.trino.spi.function.table.ReturnTypeSpecification.GenericTable.GENERIC_TABLE;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Objects.requireNonNull;

/// `read_files(location)` presents outside files as the snapshot of a table that the catalog does not
/// have, so they are planned, split and read as any table is, with all of its pushdown.
public final class ReadFiles
        extends AbstractConnectorTableFunction
{
    private static final String LOCATION = "LOCATION";

    private final ExternalFiles files;
    private final QfcTransactionManager transactions;
    private final TableDefinitionMapper definitions;

    @Inject
    ReadFiles(ExternalFiles files, QfcTransactionManager transactions, TableDefinitionMapper definitions)
    {
        super("system", "read_files", List.of(ScalarArgumentSpecification.builder().name(LOCATION).type(VARCHAR).build()), GENERIC_TABLE, "The rows of a .qfc file, or of a folder of them");
        this.files = requireNonNull(files, "files is null");
        this.transactions = requireNonNull(transactions, "transactions is null");
        this.definitions = requireNonNull(definitions, "definitions is null");
    }

    /// The engine has checked that the user may execute this function.
    @Override
    public TableFunctionAnalysis analyze(ConnectorSession session, ConnectorTransactionHandle transaction, Map<String, Argument> arguments, ConnectorAccessControl accessControl)
    {
        String location = ((ScalarArgument) requireNonNull(arguments.get(LOCATION))).getValue() instanceof Slice text ? text.toStringUtf8() : null;
        try (var _ = new ThreadContextClassLoader(getClass().getClassLoader())) {
            TableDirectory directory = transactions.get(transaction).newExternalDirectory();
            TableFiles table = Failures.call("read files", () -> present(files.find(session, location), directory));
            List<QfcColumnHandle.Stored> columns = table.snapshot().definition().columns().stream().map(definitions::toHandle).toList();
            return TableFunctionAnalysis.builder()
                    .returnedType(new Descriptor(columns.stream().map(column -> new Descriptor.Field(column.name(), Optional.of(column.type()))).toList()))
                    .handle(new Call(table, columns))
                    .build();
        }
    }

    private static TableFiles present(List<ExternalFile> found, TableDirectory directory)
    {
        TableDefinition definition = ColumnMatching.define(found);
        Map<String, String> locations = new HashMap<>();
        List<DataFile> dataFiles = new ArrayList<>();
        for (ExternalFile file : found) {
            if (file.rowCount() > 0) {
                // Caches go by name, so with a new one in each query a file that is overwritten is never read stale
                String name = directory.newDataFileName();
                locations.put(name, file.location());
                dataFiles.addAll(file.asDataFile(name, definition).files());
            }
        }
        return new TableFiles(Snapshot.detached(directory.id(), definition, dataFiles), file -> requireNonNull(locations.get(file.name())));
    }

    /// The planner always replaces the call with a scan, so this never leaves the coordinator.
    public record Call(TableFiles table, List<QfcColumnHandle.Stored> columns)
            implements ConnectorTableFunctionHandle
    {
        public TableFunctionApplicationResult<ConnectorTableHandle> toScan(QfcTransaction transaction)
        {
            TableReference files = transaction.addExternalFiles(new SchemaTableName("system", "read_files"), table);
            return new TableFunctionApplicationResult<>(QfcTableHandle.of(files), List.copyOf(columns));
        }
    }
}
