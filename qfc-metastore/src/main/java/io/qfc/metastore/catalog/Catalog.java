package io.qfc.metastore.catalog;

import com.google.common.collect.Lists;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.log.Draft;
import io.qfc.metastore.log.Head;
import io.qfc.metastore.log.Log;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.store.GeneratedName;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.store.Warehouse;
import io.qfc.metastore.table.Cleanup;
import io.qfc.metastore.table.Retention;
import io.qfc.metastore.table.Snapshot;
import io.qfc.metastore.table.Table;

import java.time.Duration;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

import static com.google.common.base.Preconditions.checkArgument;

/// A warehouse's schemas, tables and views. Any number of threads and processes may share one warehouse.
/// Every change is atomic and durable on return, and every failure is a [MetastoreException].
public final class Catalog
{
    /// The most characters in the name of a schema or a relation.
    public static final int MAX_NAME_LENGTH = 1024;
    private static final int TRIMMED_ENTRIES = 256;
    private static final Duration LOG_RETENTION = Duration.ofDays(1);

    private final Warehouse warehouse;
    private final Log<CatalogState> log;
    private final Duration dropRetention;
    private final Map<String, String> signature;

    /// Touches no storage.
    ///
    /// @param cacheBytes bounds the estimated size of cached snapshots and manifests
    public Catalog(Store store, long cacheBytes)
    {
        this(new Warehouse(store, cacheBytes, InstantSource.system()));
    }

    /// A catalog whose drops delete files at once.
    public Catalog(Warehouse warehouse)
    {
        this(warehouse, Duration.ZERO);
    }

    /// @param dropRetention for how long the tables that this process drops keep their files
    public Catalog(Warehouse warehouse, Duration dropRetention)
    {
        this(warehouse, dropRetention, Map.of());
    }

    private Catalog(Warehouse warehouse, Duration dropRetention, Map<String, String> signature)
    {
        this.warehouse = warehouse;
        this.log = new Log<>(warehouse, "catalog", CatalogState.INTERPRETER);
        this.dropRetention = dropRetention;
        this.signature = signature;
    }

    /// The same catalog, whose tables are [signed][Table#signedBy].
    public Catalog signedBy(Map<String, String> newSignature)
    {
        return new Catalog(warehouse, dropRetention, newSignature);
    }

    /// Whether nothing has ever been committed here.
    public boolean isNew()
    {
        return log.isEmpty();
    }

    public List<String> schemas()
    {
        return state().schemas();
    }

    /// Empty if there is no such schema.
    public Optional<Map<String, String>> schemaProperties(String schema)
    {
        return state().findSchema(schema).map(CatalogState.StoredSchema::properties);
    }

    public void createSchema(String schema, Map<String, String> properties)
    {
        commit(edit -> edit.createSchema(schema, properties));
    }

    public void dropSchema(String schema, boolean cascade)
    {
        commit(edit -> edit.dropSchema(schema, cascade));
    }

    public void renameSchema(String from, String to)
    {
        commit(edit -> edit.renameSchema(from, to));
    }

    public Optional<Relation> find(RelationName name)
    {
        return state().find(name).map(CatalogState.StoredRelation::relation);
    }

    /// The relations of one schema or of all, by name. No table's own files are read.
    public List<Relation> relations(Optional<String> schema)
    {
        return state().relations(schema).map(CatalogState.StoredRelation::relation).toList();
    }

    /// The definitions of those of `relations` that have a table. One that cannot be read is reported to `onFailure` and left out.
    public Map<RelationName, TableDefinition> definitions(List<Relation> relations, BiConsumer<RelationName, MetastoreException> onFailure)
    {
        Map<RelationName, TableDefinition> definitions = new LinkedHashMap<>();
        for (Relation relation : relations) {
            try {
                relation.tableId().ifPresent(id -> definitions.put(relation.name(), table(id).snapshot().definition()));
            }
            catch (MetastoreException e) {
                onFailure.accept(relation.name(), e);
            }
        }
        return definitions;
    }

    /// Touches no storage.
    public Table table(TableId id)
    {
        return new Table(directory(id), () -> state().tableIds().contains(id)).signedBy(signature);
    }

    /// Touches no storage. The table need not exist yet.
    public TableDirectory directory(TableId id)
    {
        return new TableDirectory(warehouse, id, (version, failure) -> table(id).explainRemoval(version, failure));
    }

    /// The id for a table to be created. Data files can be written in its [#directory] before it has a name.
    public TableId newTableId()
    {
        return new TableId(GeneratedName.next(warehouse.clock()));
    }

    /// Fails as creating a relation of this name would now, so that a long write need not be wasted.
    public void checkAvailable(RelationName name)
    {
        newEdit(head()).checkFree(name);
    }

    /// Makes a table appear with all its rows at once. Doing so again with the same id does nothing.
    /// If the name is refused, the table's directory is deleted. To replace a table, see [Transaction#replace].
    public Snapshot createTable(RelationName name, TableId id, TableDefinition definition, FileBatch files)
    {
        return create(new Relation(name, Relation.Kind.TABLE, Optional.of(id), Optional.empty()), definition, files, false);
    }

    /// Deletes what was written for a table for which [#createTable] has not been called, and will not be.
    public void abandon(TableId id)
    {
        if (!state().keptTableIds().contains(id)) {
            deleteFiles(id);
        }
    }

    public void createView(RelationName name, String document, boolean replace)
    {
        commit(edit -> edit.create(new Relation(name, Relation.Kind.VIEW, Optional.empty(), Optional.of(document)), replace));
    }

    /// Creates a materialized view with an empty storage table, which has no name of its own.
    public Snapshot createMaterializedView(RelationName name, String document, TableDefinition storage, boolean replace)
    {
        return create(new Relation(name, Relation.Kind.MATERIALIZED_VIEW, Optional.of(newTableId()), Optional.of(document)), storage, FileBatch.EMPTY, replace);
    }

    /// Applies `edit` to the latest definition of a view or materialized view.
    public void editDocument(RelationName name, Relation.Kind kind, UnaryOperator<String> edit)
    {
        checkArgument(kind != Relation.Kind.TABLE, "a table has no document");
        commit(attempt -> attempt.editDocument(name, kind, edit));
    }

    public void rename(RelationName from, RelationName to, Relation.Kind kind)
    {
        commit(edit -> edit.rename(from, to, kind));
    }

    /// Removes the name. The files stay for the drop retention.
    public void drop(RelationName name, Relation.Kind kind)
    {
        commit(edit -> {
            // Where nothing purges in the background, this keeps dropped tables from piling up.
            edit.purge(this::hasExpired);
            edit.drop(name, kind);
        });
    }

    /// The tables that have been dropped and not yet purged, in that order.
    public List<DroppedTable> droppedTables()
    {
        return Lists.transform(state().dropped(), CatalogState.StoredDrop::table);
    }

    /// Gives a dropped table its name back, and returns its latest snapshot.
    public Snapshot undrop(TableId id)
    {
        // A server that keeps no dropped tables may have taken this one for an orphan.
        Snapshot snapshot = new Table(directory(id), () -> state().keptTableIds().contains(id)).snapshot();
        commit(edit -> edit.undrop(id));
        return snapshot;
    }

    /// Deletes dropped tables for good.
    public void purge(Predicate<DroppedTable> chosen)
    {
        commit(edit -> edit.purge(chosen));
    }

    public void purgeExpired()
    {
        purge(this::hasExpired);
    }

    private boolean hasExpired(DroppedTable table)
    {
        return !table.expiresAt().isAfter(warehouse.clock().instant());
    }

    /// Empties the log's oldest entries, if a batch of them is over a day old. Nothing reads an earlier state of the catalog, and
    /// each drop writes a whole checkpoint. The empty files stay, since the first release could not open the catalog without them.
    public void trimLog()
    {
        Head<CatalogState> head = head();
        long oldestVersion = head.entry().oldestVersion() + TRIMMED_ENTRIES;
        if (oldestVersion > head.version() || log.entry(oldestVersion).timestampMillis() > warehouse.clock().millis() - LOG_RETENTION.toMillis()) {
            return;
        }
        log.buryExpired(log.commit(newOperationId(), head.version(), latest -> {
            return latest.entry().oldestVersion() < oldestVersion ? Optional.of(Draft.expiry(oldestVersion)) : Optional.empty();
        }));
    }

    /// Deletes the directories that an interrupted CREATE or DROP left behind, if nothing in them is newer than `retention`.
    public Cleanup removeOrphanTables(Retention retention)
    {
        return new OrphanTableRemoval(warehouse, log, this::head).run(retention);
    }

    private Snapshot create(Relation relation, TableDefinition definition, FileBatch files, boolean replace)
    {
        TableId id = relation.tableId().orElseThrow();
        if (stateOf(head()).schemas().isEmpty()) {
            // Refused before anything is written, since tables without a catalog log are taken for damage
            checkAvailable(relation.name());
        }
        Snapshot snapshot = table(id).initialize(definition, files);
        try {
            commit(edit -> {
                if (edit.isRegistered(id)) {
                    warehouse.sync(log.path(head().version()));
                }
                else {
                    edit.create(relation, replace);
                }
            });
        }
        catch (MetastoreException.NotFound | MetastoreException.AlreadyExists | MetastoreException.Invalid e) {
            deleteFiles(id);
            throw e;
        }
        return snapshot;
    }

    private void commit(Consumer<CatalogEdit> change)
    {
        Set<TableId> released = new HashSet<>();
        log.commit(newOperationId(), head().version(), head -> {
            CatalogEdit edit = newEdit(head);
            change.accept(edit);
            released.clear();
            released.addAll(edit.released());
            return edit.toDraft();
        });
        released.forEach(this::deleteFiles);
    }

    private CatalogEdit newEdit(Head<CatalogState> head)
    {
        return new CatalogEdit(head, warehouse.clock().millis(), dropRetention);
    }

    private void deleteFiles(TableId id)
    {
        Warehouse.bestEffort(() -> warehouse.deleteDirectory(directory(id).path()));
    }

    private CatalogState state()
    {
        return stateOf(head());
    }

    static CatalogState stateOf(Head<CatalogState> head)
    {
        return head.state().orElse(CatalogState.EMPTY);
    }

    /// A table's log is only ever written after a schema was, so table logs without a catalog log mean that it was lost.
    private Head<CatalogState> head()
    {
        Head<CatalogState> head = log.latest();
        if (head.version() == 0 && warehouse.list(TableDirectory.TABLES).stream().anyMatch(file -> file.path().endsWith(".json"))) {
            head = log.latest();
            if (head.version() == 0) {
                throw warehouse.corrupt(log.path(1), "it is missing, although the warehouse holds tables");
            }
        }
        return head;
    }

    private String newOperationId()
    {
        return GeneratedName.next(warehouse.clock());
    }
}
