package io.qfc.plugin.catalog;

import com.google.inject.Inject;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.catalog.Relation;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.store.Warehouse;
import io.qfc.metastore.table.Snapshot;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableVersion;
import io.trino.spi.connector.SchemaTableName;

import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

import static io.qfc.plugin.catalog.Names.toRelationName;
import static java.util.Objects.requireNonNull;

/// What one transaction has seen of the catalog. A name, and the table behind it, are looked up once,
/// so a query that names a table twice reads one snapshot of it. Thread-safe.
public final class CatalogTransaction
{
    private final Catalog catalog;
    private final Snapshots snapshots;

    private final Map<SchemaTableName, Optional<Relation>> relations = new ConcurrentHashMap<>();
    private final Map<TableId, Snapshot> latest = new ConcurrentHashMap<>();
    /// Keeps past snapshots available to [Snapshots].
    private final Set<Snapshot> past = ConcurrentHashMap.newKeySet();
    private final Queue<OutsideTable> outside = new ConcurrentLinkedQueue<>();
    private final Set<TableId> unnamedTables = ConcurrentHashMap.newKeySet();
    private final Map<String, StatementContext> statements = new ConcurrentHashMap<>();

    @Inject
    public CatalogTransaction(Catalog catalog, Snapshots snapshots)
    {
        this.catalog = requireNonNull(catalog, "catalog is null");
        this.snapshots = requireNonNull(snapshots, "snapshots is null");
    }

    /// The context of one of this transaction's statements. A statement that has been cancelled may still be running after
    /// [#endStatement], and then finds an empty context.
    public StatementContext statement(String queryId)
    {
        return statements.computeIfAbsent(queryId, _ -> new StatementContext());
    }

    public void endStatement(String queryId)
    {
        statements.remove(queryId);
    }

    public Optional<Relation> findRelation(SchemaTableName name)
    {
        return relations.computeIfAbsent(name, _ -> catalog.find(toRelationName(name)));
    }

    public Optional<Relation> findRelation(SchemaTableName name, Relation.Kind kind)
    {
        return findRelation(name).filter(relation -> relation.kind() == kind);
    }

    /// A table, or a materialized view's storage.
    public Optional<TableId> findTable(SchemaTableName name)
    {
        return DerivedName.viewStoredIn(name)
                .map(view -> findRelation(view, Relation.Kind.MATERIALIZED_VIEW))
                .orElseGet(() -> findRelation(name, Relation.Kind.TABLE))
                .flatMap(Relation::tableId);
    }

    /// The snapshot that was the latest when this transaction first asked.
    public Snapshot snapshot(TableId tableId)
    {
        return latest.computeIfAbsent(tableId, _ -> snapshots.share(catalog.table(tableId).snapshot()));
    }

    public Snapshot snapshot(ConnectorSession session, TableId tableId, ConnectorTableVersion version)
    {
        Snapshot snapshot = snapshots.share(TimeTravel.find(session, catalog.table(tableId), version));
        past.add(snapshot);
        return snapshot;
    }

    /// Keeps outside files available to [Snapshots] until the transaction ends.
    public void hold(OutsideTable table)
    {
        outside.add(table);
        snapshots.share(table);
    }

    /// An id for a table to be created. A rollback deletes its files, unless [#handOver] came first.
    public TableId newTableId()
    {
        TableId tableId = catalog.newTableId();
        unnamedTables.add(tableId);
        return tableId;
    }

    /// To be called before committing a new table, after which its files may be live whatever fails.
    ///
    /// @return false if the transaction has been rolled back, and the files are gone
    public boolean handOver(TableId tableId)
    {
        return unnamedTables.remove(tableId);
    }

    public void rollback()
    {
        for (TableId tableId : unnamedTables) {
            if (unnamedTables.remove(tableId)) {
                Warehouse.bestEffort(() -> catalog.abandon(tableId));
            }
        }
    }
}
