package io.qfc.plugin.table;

import com.google.inject.Inject;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.catalog.Relation;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.catalog.CatalogTransaction;
import io.qfc.plugin.catalog.DerivedName;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.handle.DamagedTableHandle;
import io.qfc.plugin.handle.QfcTableHandle;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTableVersion;
import io.trino.spi.connector.MaterializedViewNotFoundException;
import io.trino.spi.connector.SchemaTableName;

import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.qfc.plugin.catalog.Names.toNewName;
import static io.qfc.plugin.catalog.Names.toRelationName;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static java.util.Objects.requireNonNull;

/// The names of schemas, tables and views.
public final class Namespace
{
    private final Catalog catalog;

    @Inject
    public Namespace(Catalog catalog)
    {
        this.catalog = requireNonNull(catalog, "catalog is null");
    }

    public List<String> schemas()
    {
        return catalog.schemas();
    }

    public boolean schemaExists(String schema)
    {
        return catalog.schemaProperties(schema).isPresent();
    }

    public void createSchema(String schema)
    {
        catalog.createSchema(schema, Map.of());
    }

    public void dropSchema(String schema, boolean cascade)
    {
        catalog.dropSchema(schema, cascade);
    }

    public void renameSchema(String from, String to)
    {
        catalog.renameSchema(from, to);
    }

    public Optional<ConnectorTableHandle> findTable(
            CatalogTransaction transaction,
            ConnectorSession session,
            SchemaTableName name,
            Optional<ConnectorTableVersion> startVersion,
            Optional<ConnectorTableVersion> endVersion)
    {
        if (startVersion.isPresent()) {
            throw new TrinoException(NOT_SUPPORTED, "Reading a range of versions is not supported");
        }
        try {
            return transaction.findTable(name).map(tableId -> open(transaction, session, name, tableId, endVersion));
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

    private static QfcTableHandle open(CatalogTransaction transaction, ConnectorSession session, SchemaTableName name, TableId tableId, Optional<ConnectorTableVersion> version)
    {
        if (version.isPresent()) {
            return QfcTableHandle.of(name, transaction.snapshot(session, tableId, version.orElseThrow()));
        }
        Snapshot latest = transaction.snapshot(tableId);
        transaction.statement(session.getQueryId()).addLatestSnapshot(latest);
        return QfcTableHandle.of(name, latest);
    }

    public QfcTableHandle storageOf(CatalogTransaction transaction, SchemaTableName materializedView)
    {
        SchemaTableName name = DerivedName.storageOf(materializedView);
        return QfcTableHandle.of(name, transaction.snapshot(transaction.findTable(name).orElseThrow(() -> new MaterializedViewNotFoundException(materializedView))));
    }

    public void drop(SchemaTableName name, Relation.Kind kind)
    {
        catalog.drop(toRelationName(name), kind);
    }

    public void rename(SchemaTableName from, SchemaTableName to, Relation.Kind kind)
    {
        catalog.rename(toRelationName(from), toNewName(to), kind);
    }
}
