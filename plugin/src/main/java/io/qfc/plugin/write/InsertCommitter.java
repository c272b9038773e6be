package io.qfc.plugin.write;

import io.airlift.slice.Slice;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.metadata.TableDefinitionMapper;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.QfcWriteHandle;
import io.qfc.plugin.transaction.DerivedName;
import io.qfc.plugin.transaction.QfcTransaction;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.SaveMode;
import io.trino.spi.connector.SchemaTableName;

import java.util.Collection;
import java.util.List;
import java.util.Optional;

import static io.qfc.plugin.transaction.RelationNames.toNewName;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static java.util.Objects.requireNonNull;

/// The coordinator's side of CREATE TABLE and INSERT. Nothing is visible until one commit takes the files that sinks reported.
public final class InsertCommitter
{
    private final QfcTransaction transaction;
    private final TableDefinitionMapper definitions;
    private final FragmentTransport transport;

    public InsertCommitter(QfcTransaction transaction, TableDefinitionMapper definitions, FragmentTransport transport)
    {
        this.transaction = requireNonNull(transaction, "transaction is null");
        this.definitions = requireNonNull(definitions, "definitions is null");
        this.transport = requireNonNull(transport, "transport is null");
    }

    public void createTable(ConnectorTableMetadata table, SaveMode saveMode)
    {
        try {
            finishCreateTable(beginCreateTable(table, saveMode == SaveMode.REPLACE), List.of());
        }
        catch (MetastoreException.AlreadyExists e) {
            if (saveMode != SaveMode.IGNORE) {
                throw e;
            }
        }
    }

    /// A table that is replaced keeps its identity and its history.
    public QfcWriteHandle beginCreateTable(ConnectorTableMetadata table, boolean replace)
    {
        SchemaTableName name = table.getTable();
        // This refuses the names that belong to system tables and to the storage of views, which must not be replaced either.
        toNewName(name);
        Optional<TableId> replaced = replace ? transaction.findTable(name) : Optional.empty();
        if (replaced.isPresent()) {
            transaction.checkCanWriteAlone();
            Snapshot base = transaction.table(replaced.orElseThrow()).snapshot();
            return QfcWriteHandle.begin(name, base.tableId(), false, definitions.define(table, base.definition().replacement()));
        }
        TableDefinition definition = definitions.define(table);
        return QfcWriteHandle.begin(name, transaction.beginCreateTable(name).id(), true, definition);
    }

    public void finishCreateTable(QfcWriteHandle write, Collection<Slice> fragments)
    {
        FileBatch files = transport.receiveFiles(transaction, write, fragments);
        if (write.createsTable()) {
            transaction.finishCreateTable(write.name(), write.tableId(), write.definition(), files);
            return;
        }
        Failures.run("replace table " + write.name(), () -> transaction.stage(write, Operation.REPLACE, change -> change.replace(write.definition()).add(files)));
    }

    public static QfcWriteHandle beginInsert(QfcTransaction transaction, QfcTableHandle table)
    {
        checkRowsMayChange(table);
        transaction.checkCanChangeRows(table.tableId());
        return QfcWriteHandle.begin(table);
    }

    /// Only a refresh writes a materialized view's rows, whatever rights a user has under the storage's name.
    public static void checkRowsMayChange(QfcTableHandle table)
    {
        DerivedName.viewStoredIn(table.name()).ifPresent(view -> {
            throw new TrinoException(NOT_SUPPORTED, "Cannot change the rows of %s; refresh materialized view %s instead".formatted(table.name(), view));
        });
    }

    public void finishInsert(QfcWriteHandle write, Collection<Slice> fragments)
    {
        FileBatch files = transport.receiveFiles(transaction, write, fragments);
        Failures.run("insert into table " + write.name(), () -> transaction.stage(write, Operation.APPEND, change -> change.add(files)));
    }
}
