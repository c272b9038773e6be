package io.qfc.plugin.changes;

import com.google.common.collect.ImmutableList;
import com.google.inject.Inject;
import io.airlift.slice.Slice;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.metadata.TableDefinitionMapper;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.TableReference;
import io.qfc.plugin.security.TableAccess;
import io.qfc.plugin.transaction.QfcTransaction;
import io.qfc.plugin.transaction.QfcTransactionManager;
import io.qfc.plugin.transaction.TableTransaction;
import io.trino.spi.TrinoException;
import io.trino.spi.classloader.ThreadContextClassLoader;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.TableNotFoundException;
import io.trino.spi.function.table.AbstractConnectorTableFunction;
import io.trino.spi.function.table.Argument;
import io.trino.spi.function.table.ArgumentSpecification;
import io.trino.spi.function.table.ConnectorTableFunctionHandle;
import io.trino.spi.function.table.Descriptor;
import io.trino.spi.function.table.ScalarArgument;
import io.trino.spi.function.table.ScalarArgumentSpecification;
import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trino.spi.type.Type;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;
import static io.trino.spi.function.table.ReturnTypeSpecification.GenericTable.GENERIC_TABLE;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MILLIS;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Objects.requireNonNull;

/// `table_changes(schema_name, table_name, start_snapshot_id, end_snapshot_id)` gives the rows that the commits after the start,
/// up to and including the end, have inserted and deleted. Its arguments and its columns are Iceberg's.
public final class TableChanges
        extends AbstractConnectorTableFunction
{
    private static final String SCHEMA_NAME = "SCHEMA_NAME";
    private static final String TABLE_NAME = "TABLE_NAME";
    private static final String START = "START_SNAPSHOT_ID";
    private static final String END = "END_SNAPSHOT_ID";
    /// They follow the table's own.
    private static final List<Descriptor.Field> CHANGE_COLUMNS = List.of(
            new Descriptor.Field("_change_type", Optional.of(VARCHAR)),
            new Descriptor.Field("_change_version_id", Optional.of(BIGINT)),
            new Descriptor.Field("_change_timestamp", Optional.of(TIMESTAMP_TZ_MILLIS)),
            new Descriptor.Field("_change_ordinal", Optional.of(INTEGER)));

    private final QfcTransactionManager transactions;
    private final TableDefinitionMapper definitions;

    /// @param table the last snapshot, in whose columns all rows are read
    public record Call(TableReference table, long startVersion, List<QfcColumnHandle> columns)
            implements ConnectorTableFunctionHandle
    {
        public Call
        {
            columns = ImmutableList.copyOf(columns);
        }
    }

    @Inject
    public TableChanges(QfcTransactionManager transactions, TableDefinitionMapper definitions)
    {
        super("system", "table_changes", List.of(argument(SCHEMA_NAME, VARCHAR), argument(TABLE_NAME, VARCHAR), argument(START, BIGINT), argument(END, BIGINT)), GENERIC_TABLE, "The rows that a range of commits has inserted and deleted");
        this.transactions = requireNonNull(transactions, "transactions is null");
        this.definitions = requireNonNull(definitions, "definitions is null");
    }

    private static ArgumentSpecification argument(String name, Type type)
    {
        return ScalarArgumentSpecification.builder().name(name).type(type).build();
    }

    @Override
    public TableFunctionAnalysis analyze(ConnectorSession session, ConnectorTransactionHandle transactionHandle, Map<String, Argument> arguments, ConnectorAccessControl accessControl)
    {
        SchemaTableName name = new SchemaTableName(text(arguments, SCHEMA_NAME), text(arguments, TABLE_NAME));
        long start = (long) value(arguments, START);
        long end = (long) value(arguments, END);
        try (var _ = new ThreadContextClassLoader(getClass().getClassLoader())) {
            Call call = Failures.call("read the changes of table " + name, () -> resolve(transactions.get(transactionHandle), new TableAccess(accessControl, name), start, end));
            List<Descriptor.Field> fields = Stream.concat(call.columns().stream().map(column -> new Descriptor.Field(column.name(), Optional.of(column.type()))), CHANGE_COLUMNS.stream()).toList();
            return TableFunctionAnalysis.builder().returnedType(new Descriptor(fields)).handle(call).build();
        }
    }

    private Call resolve(QfcTransaction transaction, TableAccess access, long start, long end)
    {
        SchemaTableName name = access.table();
        TableTransaction table = transaction.table(transaction.findTable(name).orElseThrow(() -> new TableNotFoundException(name)));
        // A rule names a column as it is called now, so the present columns are checked as well as those that are read.
        access.checkCanSeeAllOf(definitions.columnSchemas(table.snapshot().definition()), "changes");
        Snapshot last = table.snapshot(end);
        access.checkCanSeeAllOf(definitions.columnSchemas(last.definition()), "changes");

        if (start < 0 || start > end) {
            throw new TrinoException(INVALID_FUNCTION_ARGUMENT, "start_snapshot_id must be from 0 to the end_snapshot_id %s, but is %s".formatted(end, start));
        }
        long first = table.snapshot(Math.max(1, start)).version();
        if (last.replacedVersion() > first) {
            throw new TrinoException(INVALID_FUNCTION_ARGUMENT, "Snapshot %s replaced table %s, whose earlier rows have other columns. Start at that snapshot or later".formatted(last.replacedVersion(), name));
        }
        List<QfcColumnHandle> columns = last.definition().columns().stream().<QfcColumnHandle>map(definitions::toHandle).toList();
        return new Call(TableReference.of(name, last, TableReference.Source.NAMED_SNAPSHOT), start, columns);
    }

    private static String text(Map<String, Argument> arguments, String name)
    {
        String text = ((Slice) value(arguments, name)).toStringUtf8();
        if (text.isEmpty()) {
            throw new TrinoException(INVALID_FUNCTION_ARGUMENT, name.toLowerCase(Locale.ROOT) + " cannot be empty");
        }
        return text;
    }

    private static Object value(Map<String, Argument> arguments, String name)
    {
        Object value = ((ScalarArgument) requireNonNull(arguments.get(name))).getValue();
        if (value == null) {
            throw new TrinoException(INVALID_FUNCTION_ARGUMENT, name.toLowerCase(Locale.ROOT) + " cannot be null");
        }
        return value;
    }
}
