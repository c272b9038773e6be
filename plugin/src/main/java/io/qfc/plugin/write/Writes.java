package io.qfc.plugin.write;

import com.google.inject.Inject;
import io.airlift.slice.Slice;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.catalog.RelationName;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Snapshot;
import io.qfc.metastore.table.Transaction;
import io.qfc.plugin.catalog.CatalogTransaction;
import io.qfc.plugin.catalog.DerivedName;
import io.qfc.plugin.catalog.Snapshots;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.handle.QfcTableHandle;
import io.qfc.plugin.handle.QfcWriteHandle;
import io.qfc.plugin.table.Definitions;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.SaveMode;
import io.trino.spi.connector.SchemaTableName;

import java.util.Collection;
import java.util.List;
import java.util.Optional;

import static io.qfc.plugin.catalog.Names.toNewName;
import static io.qfc.plugin.catalog.Names.toRelationName;
import static io.qfc.plugin.handle.QfcWriteHandle.NEW_TABLE;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.StandardErrorCode.TRANSACTION_ALREADY_ABORTED;
import static java.util.Objects.requireNonNull;

/// The coordinator's side of CREATE TABLE and INSERT. Nothing is visible until one commit takes the files that sinks reported.
public final class Writes
{
    private final Catalog catalog;
    private final Snapshots snapshots;
    private final Definitions definitions;
    private final Fragments transport;

    @Inject
    public Writes(Catalog catalog, Snapshots snapshots, Definitions definitions, Fragments transport)
    {
        this.catalog = requireNonNull(catalog, "catalog is null");
        this.snapshots = requireNonNull(snapshots, "snapshots is null");
        this.definitions = requireNonNull(definitions, "definitions is null");
        this.transport = requireNonNull(transport, "transport is null");
    }

    public void createTable(CatalogTransaction transaction, ConnectorTableMetadata table, SaveMode saveMode)
    {
        try {
            finishCreateTable(transaction, beginCreateTable(transaction, table, saveMode == SaveMode.REPLACE), List.of());
        }
        catch (MetastoreException.AlreadyExists e) {
            if (saveMode != SaveMode.IGNORE) {
                throw e;
            }
        }
    }

    /// A table that is replaced keeps its identity and its history.
    public QfcWriteHandle beginCreateTable(CatalogTransaction transaction, ConnectorTableMetadata table, boolean replace)
    {
        SchemaTableName name = table.getTable();
        RelationName newName = toNewName(name);
        Optional<TableId> replaced = replace ? transaction.findTable(name) : Optional.empty();
        if (replaced.isPresent()) {
            Snapshot base = transaction.snapshot(replaced.orElseThrow());
            return QfcWriteHandle.begin(name, base.tableId(), base.version(), definitions.define(table, base.definition().replacement()));
        }
        TableDefinition definition = definitions.define(table);
        catalog.checkAvailable(newName);
        return QfcWriteHandle.begin(name, transaction.newTableId(), NEW_TABLE, definition);
    }

    public void finishCreateTable(CatalogTransaction transaction, QfcWriteHandle write, Collection<Slice> fragments)
    {
        FileBatch files = writtenFiles(write, fragments);
        if (write.baseVersion() != NEW_TABLE) {
            Failures.run("replace table " + write.name(), () -> begin(write, Operation.REPLACE).replace(write.definition()).add(files).commit());
        }
        else if (transaction.handOver(write.tableId())) {
            catalog.createTable(toRelationName(write.name()), write.tableId(), write.definition(), files);
        }
        else {
            throw new TrinoException(TRANSACTION_ALREADY_ABORTED, "The creation of table %s was cancelled".formatted(write.name()));
        }
    }

    public QfcWriteHandle beginInsert(QfcTableHandle table)
    {
        checkRowsMayChange(table);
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
        Failures.run("insert into table " + write.name(), () -> begin(write, Operation.APPEND).add(writtenFiles(write, fragments)).commit());
    }

    /// Starts the commit that ends `write`.
    public Transaction begin(QfcWriteHandle write, Operation operation)
    {
        return catalog.table(write.tableId()).begin(snapshots.get(write.tableId(), write.baseVersion()), operation, write.operationId());
    }

    /// The files in the fragments of page sinks.
    public FileBatch writtenFiles(QfcWriteHandle write, Collection<Slice> fragments)
    {
        return receive(write, fragments).added();
    }

    SinkResult receive(QfcWriteHandle write, Collection<Slice> fragments)
    {
        return Failures.call("write to table " + write.name(), () -> transport.receive(write.tableId(), fragments));
    }
}
