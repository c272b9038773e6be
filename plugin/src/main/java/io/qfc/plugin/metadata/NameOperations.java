package io.qfc.plugin.metadata;

import io.qfc.metastore.catalog.Relation;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.TableId;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.plan.DamagedTableHandle;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.TableReference;
import io.qfc.plugin.transaction.DerivedName;
import io.qfc.plugin.transaction.QfcTransaction;
import io.qfc.plugin.transaction.TableTransaction;
import io.qfc.plugin.transaction.TimeTravel;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTableVersion;
import io.trino.spi.connector.MaterializedViewNotFoundException;
import io.trino.spi.connector.SchemaTableName;

import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.qfc.plugin.transaction.RelationNames.toNewName;
import static io.qfc.plugin.transaction.RelationNames.toRelationName;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static java.util.Objects.requireNonNull;

/// The names of schemas, tables and views.
public final class NameOperations
{
    private final QfcTransaction transaction;

    public NameOperations(QfcTransaction transaction)
    {
        this.transaction = requireNonNull(transaction, "transaction is null");
    }

    public List<String> schemas()
    {
        return transaction.listSchemas();
    }

    public boolean schemaExists(String schema)
    {
        return transaction.schemaExists(schema);
    }

    public void createSchema(String schema)
    {
        transaction.changeCatalog(catalog -> catalog.createSchema(schema, Map.of()));
    }

    public void dropSchema(String schema, boolean cascade)
    {
        transaction.changeCatalog(catalog -> catalog.dropSchema(schema, cascade));
    }

    public void renameSchema(String from, String to)
    {
        transaction.changeCatalog(catalog -> catalog.renameSchema(from, to));
    }

    public Optional<ConnectorTableHandle> findTable(
            ConnectorSession session,
            SchemaTableName name,
            Optional<ConnectorTableVersion> startVersion,
            Optional<ConnectorTableVersion> endVersion)
    {
        if (startVersion.isPresent()) {
            throw new TrinoException(NOT_SUPPORTED, "Reading a range of versions is not supported");
        }
        try {
            return transaction.findTable(name).map(tableId -> open(session, name, tableId, endVersion));
        }
        catch (MetastoreException e) {
            if (e instanceof MetastoreException.NotFound missing && missing.subject() == MetastoreException.Subject.RELATION) {
                return Optional.empty();
            }
            RuntimeException failure = Failures.translate("open table " + name, e);
            if (e instanceof MetastoreException.Corrupt) {
                return Optional.of(new DamagedTableHandle(name, failure));
            }
            throw failure;
        }
    }

    private QfcTableHandle open(ConnectorSession session, SchemaTableName name, TableId tableId, Optional<ConnectorTableVersion> version)
    {
        TableTransaction table = transaction.table(tableId);
        if (version.isPresent()) {
            return QfcTableHandle.of(TableReference.of(name, TimeTravel.find(session, table, version.orElseThrow()), TableReference.Source.NAMED_SNAPSHOT));
        }
        return QfcTableHandle.of(TableReference.of(name, table.snapshot()));
    }

    public QfcTableHandle storageOf(SchemaTableName materializedView)
    {
        SchemaTableName name = DerivedName.storageOf(materializedView);
        TableId storage = transaction.findTable(name).orElseThrow(() -> new MaterializedViewNotFoundException(materializedView));
        return QfcTableHandle.of(TableReference.of(name, transaction.table(storage).snapshot()));
    }

    public void drop(SchemaTableName name, Relation.Kind kind)
    {
        transaction.changeCatalog(catalog -> catalog.drop(toRelationName(name), kind));
    }

    public void rename(SchemaTableName from, SchemaTableName to, Relation.Kind kind)
    {
        transaction.changeCatalog(catalog -> catalog.rename(toRelationName(from), toNewName(to), kind));
    }
}
