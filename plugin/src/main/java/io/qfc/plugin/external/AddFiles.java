package io.qfc.plugin.external;

import com.google.common.collect.ImmutableMap;
import com.google.inject.Inject;
import io.qfc.metastore.definition.DefinitionBuilder;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.table.Operation;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.maintenance.TableProcedure;
import io.qfc.plugin.metadata.property.TableProperties;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.security.TableAccess;
import io.qfc.plugin.transaction.QfcTransaction;
import io.qfc.plugin.transaction.TableTransaction;
import io.qfc.plugin.write.InsertCommitter;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableExecuteHandle;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.TableProcedureMetadata;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

import static io.trino.spi.StandardErrorCode.INVALID_PROCEDURE_ARGUMENT;
import static io.trino.spi.connector.TableProcedureExecutionMode.coordinatorOnly;
import static io.trino.spi.session.PropertyMetadata.stringProperty;
import static java.util.Objects.requireNonNull;

/// `add_files(location)` appends copies of outside files to a table, all in one commit. A closed table
/// refuses a file with columns that it does not list, and an open one takes those columns in.
final class AddFiles
        implements TableProcedure.Local<AddFiles.Call>
{
    private static final String LOCATION = "location";

    private final ExternalFiles files;
    private final TableProperties properties;

    /// @param addsColumns whether the files had columns for the table to take in, which the user may add
    public record Call(SchemaTableName name, TableId tableId, String location, boolean addsColumns)
            implements ConnectorTableExecuteHandle {}

    @Inject
    AddFiles(ExternalFiles files, TableProperties properties)
    {
        this.files = requireNonNull(files, "files is null");
        this.properties = requireNonNull(properties, "properties is null");
    }

    @Override
    public TableProcedureMetadata metadata()
    {
        return new TableProcedureMetadata("ADD_FILES", coordinatorOnly(), List.of(stringProperty(LOCATION, "The file, or the folder of files, to copy into the table", null, false)));
    }

    @Override
    public Class<Call> handleType()
    {
        return Call.class;
    }

    @Override
    public Call plan(ConnectorSession session, ConnectorAccessControl accessControl, QfcTableHandle table, Map<String, Object> arguments)
    {
        if (!(arguments.get(LOCATION) instanceof String location)) {
            throw new TrinoException(INVALID_PROCEDURE_ARGUMENT, "add_files needs a location");
        }
        InsertCommitter.checkRowsMayChange(table);
        TableAccess access = new TableAccess(accessControl, table.name());
        access.checkCanInsert();
        boolean addsColumns = !table.definition().closed()
                && !ColumnMatching.unlisted(Failures.call(activity(table.name()), () -> files.find(session, location)), table.definition().columns()).isEmpty();
        if (addsColumns) {
            access.checkCanAddColumn();
        }
        return new Call(table.name(), table.tableId(), location, addsColumns);
    }

    @Override
    public Map<String, Long> execute(ConnectorSession session, QfcTransaction transaction, Call call)
    {
        return Failures.call(activity(call.name()), () -> {
            TableTransaction table = transaction.table(call.tableId());
            List<ExternalFile> found = files.find(session, call.location());
            // Refuses what it can before copying anything
            TableDefinition expected = addColumns(call, found, table.snapshot().definition());
            found.forEach(file -> ColumnMatching.match(file, expected));

            if (call.addsColumns()) {
                return appendWithColumns(session, call, table, found);
            }
            return append(session, table, found);
        });
    }

    private Map<String, Long> append(ConnectorSession session, TableTransaction table, List<ExternalFile> found)
            throws IOException
    {
        TableDefinition definition = table.snapshot().definition();
        Append append = files.copy(session, found, table.directory(), copies -> new Append(copies.values(), ExternalFile.asDataFiles(copies, definition)));
        table.stage(Operation.APPEND, change -> change.add(append.files()).sign(table.signature("add_files")));
        return report(append.copies());
    }

    private Map<String, Long> appendWithColumns(ConnectorSession session, Call call, TableTransaction table, List<ExternalFile> found)
            throws IOException
    {
        Map<String, ExternalFile> copies = files.copy(session, found, table.directory(), Function.identity());
        table.alterAndAppend(
                copies.keySet(),
                definition -> addColumns(call, found, definition),
                definition -> ExternalFile.asDataFiles(copies, definition));
        return report(copies.values());
    }

    private static Map<String, Long> report(Collection<ExternalFile> copies)
    {
        return ImmutableMap.of(
                "added_data_files", (long) copies.size(),
                "added_records", copies.stream().mapToLong(ExternalFile::rowCount).sum());
    }

    private TableDefinition addColumns(Call call, List<ExternalFile> found, TableDefinition definition)
    {
        if (definition.closed() || !call.addsColumns()) {
            return definition;
        }
        DefinitionBuilder builder = definition.toBuilder();
        ColumnMatching.unlisted(found, definition.columns()).forEach(builder::addColumn);
        return properties.build(builder);
    }

    private static String activity(SchemaTableName table)
    {
        return "add files to table " + table;
    }

    private record Append(Collection<ExternalFile> copies, FileBatch files) {}
}
