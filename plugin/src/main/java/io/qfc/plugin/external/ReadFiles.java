package io.qfc.plugin.external;

import com.google.inject.Inject;
import io.airlift.slice.Slice;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.foreign.FileFormat;
import io.qfc.plugin.foreign.ForeignTableHandle;
import io.qfc.plugin.foreign.ForeignTables;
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
import io.trino.spi.function.table.ArgumentSpecification;
import io.trino.spi.function.table.ConnectorTableFunctionHandle;
import io.trino.spi.function.table.Descriptor;
import io.trino.spi.function.table.DescriptorArgument;
import io.trino.spi.function.table.DescriptorArgumentSpecification;
import io.trino.spi.function.table.ScalarArgument;
import io.trino.spi.function.table.ScalarArgumentSpecification;
import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trino.spi.type.RowType;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

import static io.trino.spi.function.table.ReturnTypeSpecification.GenericTable.GENERIC_TABLE;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Objects.requireNonNull;

/// `read_files(location)` gives the rows of outside files. It presents qfc files as the snapshot of a table that the catalog does not
/// have, so they are planned, split and read as any table is, with all of its pushdown. Other formats have a handle of their own.
public final class ReadFiles
        extends AbstractConnectorTableFunction
{
    private final FileFinder finder;
    private final ForeignTables foreignTables;
    private final ExternalFiles files;
    private final QfcTransactionManager transactions;
    private final TableDefinitionMapper definitions;

    @Inject
    ReadFiles(FileFinder finder, ForeignTables foreignTables, ExternalFiles files, QfcTransactionManager transactions, TableDefinitionMapper definitions)
    {
        super("system", "read_files", arguments(), GENERIC_TABLE, "The rows of a Parquet, CSV, JSON or qfc file, or of a folder of them");
        this.finder = requireNonNull(finder, "finder is null");
        this.foreignTables = requireNonNull(foreignTables, "foreignTables is null");
        this.files = requireNonNull(files, "files is null");
        this.transactions = requireNonNull(transactions, "transactions is null");
        this.definitions = requireNonNull(definitions, "definitions is null");
    }

    private static List<ArgumentSpecification> arguments()
    {
        List<ArgumentSpecification> arguments = new ArrayList<>();
        arguments.add(ScalarArgumentSpecification.builder().name(ReadArguments.LOCATION).type(VARCHAR).build());
        arguments.add(DescriptorArgumentSpecification.builder().name(ReadArguments.COLUMNS).defaultValue(null).build());
        ReadArguments.OPTIONS.forEach((name, type) -> arguments.add(ScalarArgumentSpecification.builder().name(name).type(type).defaultValue(null).build()));
        return arguments;
    }

    /// The engine has checked that the user may execute this function.
    @Override
    public TableFunctionAnalysis analyze(ConnectorSession session, ConnectorTransactionHandle transaction, Map<String, Argument> arguments, ConnectorAccessControl accessControl)
    {
        ReadArguments read = parse(arguments);
        try (var _ = new ThreadContextClassLoader(getClass().getClassLoader())) {
            return Failures.call("read files", () -> {
                FileFinder.Found found = finder.find(session, read.location(), read.format());
                read.checkSupportedBy(found.format());
                if (found.format() != FileFormat.QFC) {
                    ForeignTableHandle table = foreignTables.describe(session, found.location(), found.format(), found.files(), read.columns(), read.text());
                    return analysis(new ForeignCall(table), table.columns().stream().map(column -> new Descriptor.Field(column.name(), Optional.of(column.type()))));
                }
                TableFiles table = present(files.describe(session, found.files()), transactions.get(transaction).newExternalDirectory());
                List<QfcColumnHandle.Stored> columns = table.snapshot().definition().columns().stream().map(definitions::toHandle).toList();
                return analysis(new QfcCall(table, columns), columns.stream().map(column -> new Descriptor.Field(column.name(), Optional.of(column.type()))));
            });
        }
    }

    private static ReadArguments parse(Map<String, Argument> arguments)
    {
        Function<String, @Nullable Object> scalars = name -> ((ScalarArgument) requireNonNull(arguments.get(name))).getValue();
        List<RowType.Field> columns = new ArrayList<>();
        for (Descriptor.Field field : ((DescriptorArgument) requireNonNull(arguments.get(ReadArguments.COLUMNS))).getDescriptor().map(Descriptor::getFields).orElse(List.of())) {
            String name = field.getName().orElse("");
            columns.add(RowType.field(name, field.getType().orElseThrow(() -> ReadArguments.invalid("columns", "a list of names, each with a type", name))));
        }
        return ReadArguments.parse(scalars.apply(ReadArguments.LOCATION) instanceof Slice text ? text.toStringUtf8() : null, columns, scalars);
    }

    private static TableFunctionAnalysis analysis(Call call, Stream<Descriptor.Field> columns)
    {
        return TableFunctionAnalysis.builder().returnedType(new Descriptor(columns.toList())).handle(call).build();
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
    public sealed interface Call
            extends ConnectorTableFunctionHandle
    {
        TableFunctionApplicationResult<ConnectorTableHandle> toScan(QfcTransaction transaction);
    }

    private record ForeignCall(ForeignTableHandle table)
            implements Call
    {
        @Override
        public TableFunctionApplicationResult<ConnectorTableHandle> toScan(QfcTransaction transaction)
        {
            return new TableFunctionApplicationResult<>(table, List.copyOf(table.columns()));
        }
    }

    private record QfcCall(TableFiles table, List<QfcColumnHandle.Stored> columns)
            implements Call
    {
        @Override
        public TableFunctionApplicationResult<ConnectorTableHandle> toScan(QfcTransaction transaction)
        {
            TableReference files = transaction.addExternalFiles(new SchemaTableName("system", "read_files"), table);
            return new TableFunctionApplicationResult<>(QfcTableHandle.of(files), List.copyOf(columns));
        }
    }
}
