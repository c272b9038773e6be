package io.qfc.plugin.external;

import com.google.inject.Inject;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.foreign.FileFormat;
import io.qfc.plugin.foreign.ForeignScans;
import io.qfc.plugin.foreign.ForeignTableHandle;
import io.qfc.plugin.foreign.ForeignTables;
import io.qfc.plugin.maintenance.Procedures;
import io.qfc.plugin.metadata.TableDefinitionMapper;
import io.qfc.plugin.security.TableAccess;
import io.qfc.plugin.transaction.QfcTransaction;
import io.qfc.plugin.transaction.QfcTransactionManager;
import io.qfc.plugin.type.BlockArrays;
import io.qfc.plugin.write.BatchWriter;
import io.qfc.plugin.write.BatchWriterFactory;
import io.trino.spi.TrinoException;
import io.trino.spi.classloader.ThreadContextClassLoader;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.procedure.Procedure;
import io.trino.spi.type.RowType;
import io.trino.spi.type.TypeManager;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

import static io.trino.spi.StandardErrorCode.INVALID_PROCEDURE_ARGUMENT;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Objects.requireNonNull;

/// `import_files(schema_name, table_name, location)` makes a table of outside files: of copies if they are qfc files, and otherwise of their rows.
final class ImportFiles
{
    private final FileFinder finder;
    private final ExternalFiles files;
    private final ForeignTables foreignTables;
    private final ForeignScans foreignScans;
    private final TableDefinitionMapper definitions;
    private final BatchWriterFactory writers;
    private final TypeManager types;
    private final QfcTransactionManager transactions;

    @Inject
    ImportFiles(
            FileFinder finder,
            ExternalFiles files,
            ForeignTables foreignTables,
            ForeignScans foreignScans,
            TableDefinitionMapper definitions,
            BatchWriterFactory writers,
            TypeManager types,
            QfcTransactionManager transactions)
    {
        this.finder = requireNonNull(finder, "finder is null");
        this.files = requireNonNull(files, "files is null");
        this.foreignTables = requireNonNull(foreignTables, "foreignTables is null");
        this.foreignScans = requireNonNull(foreignScans, "foreignScans is null");
        this.definitions = requireNonNull(definitions, "definitions is null");
        this.writers = requireNonNull(writers, "writers is null");
        this.types = requireNonNull(types, "types is null");
        this.transactions = requireNonNull(transactions, "transactions is null");
    }

    Procedure procedure()
    {
        List<Procedure.Argument> arguments = new ArrayList<>();
        Stream.of("SCHEMA_NAME", "TABLE_NAME", ReadArguments.LOCATION).forEach(name -> arguments.add(new Procedure.Argument(name, VARCHAR)));
        arguments.add(new Procedure.Argument(ReadArguments.COLUMNS, VARCHAR, false, null));
        ReadArguments.OPTIONS.forEach((name, type) -> arguments.add(new Procedure.Argument(name, type, false, null)));
        return Procedures.of("import_files", arguments, MethodHandles.lookup(), this);
    }

    /// The arguments after `columns` are [ReadArguments#OPTIONS], in their order.
    public void execute(
            ConnectorSession session,
            ConnectorAccessControl accessControl,
            @Nullable String schemaName,
            @Nullable String tableName,
            @Nullable String location,
            @Nullable String columns,
            @Nullable String format,
            @Nullable String separator,
            @Nullable Boolean header,
            @Nullable Long skipLines,
            @Nullable String decimalSeparator,
            @Nullable String dateFormat,
            @Nullable String encoding,
            @Nullable String quote,
            @Nullable String nullText)
    {
        if (schemaName == null || schemaName.isEmpty() || tableName == null || tableName.isEmpty()) {
            throw new TrinoException(INVALID_PROCEDURE_ARGUMENT, "import_files needs a schema_name and a table_name");
        }
        SchemaTableName name = new SchemaTableName(schemaName, tableName);
        new TableAccess(accessControl, name).checkCanCreate();
        List<@Nullable Object> options = Arrays.asList(format, separator, header, skipLines, decimalSeparator, dateFormat, encoding, quote, nullText);
        List<String> optionNames = List.copyOf(ReadArguments.OPTIONS.keySet());
        ReadArguments read = ReadArguments.parse(location, columns == null ? List.of() : parseColumns(columns), option -> options.get(optionNames.indexOf(option)));
        try (var _ = new ThreadContextClassLoader(getClass().getClassLoader())) {
            transactions.run(transaction -> Failures.run("import files into table " + name, () -> importFiles(session, transaction, name, read)));
        }
    }

    /// A procedure cannot take a descriptor, but the fields of a row type are written in the same way.
    private List<RowType.Field> parseColumns(String columns)
    {
        try {
            return ((RowType) types.fromSqlType("row(%s)".formatted(columns))).getFields();
        }
        catch (RuntimeException _) {
            throw ReadArguments.invalid("columns", "names with their types, such as 'zip varchar, n bigint'", columns);
        }
    }

    private void importFiles(ConnectorSession session, QfcTransaction transaction, SchemaTableName name, ReadArguments read)
            throws IOException
    {
        transaction.beginStatement(session);
        TableDirectory directory = transaction.beginCreateTable(name);
        FileFinder.Found found = finder.find(session, read.location(), read.format());
        read.checkSupportedBy(found.format());
        if (found.format() == FileFormat.QFC) {
            List<ExternalFile> described = files.describe(session, found.files());
            TableDefinition definition = ColumnMatching.define(described);
            described.forEach(file -> ColumnMatching.match(file, definition));
            transaction.finishCreateTable(name, directory.id(), definition, files.copy(session, described, directory, named -> ExternalFile.asDataFiles(named, definition)));
            return;
        }
        ForeignTableHandle table = foreignTables.describe(session, found.location(), found.format(), found.files(), read.columns(), read.text());
        TableDefinition definition = definitions.define(table.toMetadata(name));
        transaction.finishCreateTable(name, directory.id(), definition, convert(session, table, writers.create(session, directory.id(), definition)));
    }

    private FileBatch convert(ConnectorSession session, ForeignTableHandle table, BatchWriter writer)
            throws IOException
    {
        try {
            foreignScans.readAll(session, table, page -> Failures.run("import " + table.location(), () -> writer.write(BlockArrays.toBatch(page))));
            return writer.finish();
        }
        catch (IOException | RuntimeException e) {
            writer.abort();
            throw e;
        }
    }
}
