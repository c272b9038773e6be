package io.qfc.plugin.transaction;

import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.catalog.DroppedTable;
import io.qfc.metastore.catalog.Relation;
import io.qfc.metastore.catalog.RelationName;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.store.Warehouse;
import io.qfc.metastore.table.Cleanup;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Retention;
import io.qfc.metastore.table.Transaction;
import io.qfc.plugin.plan.QfcWriteHandle;
import io.qfc.plugin.plan.TableReference;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.transaction.IsolationLevel;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

import static io.qfc.plugin.transaction.RelationNames.toNewName;
import static io.qfc.plugin.transaction.RelationNames.toRelationName;
import static io.trino.spi.StandardErrorCode.TRANSACTION_ALREADY_ABORTED;
import static java.util.Objects.requireNonNull;

/// The connector's only way to the metastore, for users' statements and for background work alike. Thread-safe.
///
/// A name, and the table behind it, are looked up once, so a query that names a table twice reads one snapshot of it.
/// Changes to a table's rows are staged on its [TableTransaction] and committed together. Any other change is a commit of its own.
/// [WriteRules] says what one transaction may write.
public final class QfcTransaction
{
    private final Catalog catalog;
    private final CommitEvents events;
    private final WriteRules rules;
    private final Map<SchemaTableName, Optional<Relation>> relations = new ConcurrentHashMap<>();
    private final Map<TableId, TableTransaction> tables = new ConcurrentHashMap<>();
    private final Map<TableId, TableFiles> externalTables = new ConcurrentHashMap<>();
    /// The tables that the transaction has begun to create.
    private final Map<TableId, Creation> creations = new ConcurrentHashMap<>();
    private final Map<String, Object> writeResults = new ConcurrentHashMap<>();
    private final Map<String, StatementContext> statements = new ConcurrentHashMap<>();

    private volatile Author author = Author.NONE;

    private enum Creation
    {
        WRITING,
        /// The files may be live whatever fails, so a rollback must leave them alone.
        COMMITTING,
        ABANDONED,
    }

    QfcTransaction(Catalog catalog, CommitEvents events, boolean autoCommit, IsolationLevel isolation)
    {
        this.events = requireNonNull(events, "events is null");
        this.catalog = requireNonNull(catalog, "catalog is null");
        this.rules = new WriteRules(autoCommit, isolation, this::nameOf);
    }

    private String nameOf(TableId table)
    {
        return relations.entrySet().stream()
                .filter(entry -> entry.getValue().flatMap(Relation::tableId).equals(Optional.of(table)))
                .map(entry -> entry.getKey().toString())
                .findFirst()
                .orElse(table.value());
    }

    public void beginStatement(ConnectorSession session)
    {
        author = Author.of(session);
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

    public List<String> listSchemas()
    {
        return catalog.schemas();
    }

    public boolean schemaExists(String schema)
    {
        return catalog.schemaProperties(schema).isPresent();
    }

    /// The relations of one schema or of all, as they are now.
    public List<Relation> listRelations(Optional<String> schema)
    {
        return catalog.relations(schema);
    }

    /// See [Catalog#definitions]. A listing does not fix the snapshots that the transaction reads.
    public Map<RelationName, TableDefinition> listDefinitions(List<Relation> listed, BiConsumer<RelationName, MetastoreException> onFailure)
    {
        return catalog.definitions(listed, onFailure);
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

    /// Touches no storage.
    public TableTransaction table(TableId id)
    {
        return tables.computeIfAbsent(id, _ -> new TableTransaction(catalog.table(id), rules, events, () -> author));
    }

    /// Refuses a statement before it does work that could not be staged. It claims nothing, since the statement may only be explained.
    public void checkCanChangeRows(TableId table)
    {
        rules.checkCanChangeRows(table);
    }

    /// The same for a statement that has to be the only write of its transaction.
    public void checkCanWriteAlone()
    {
        rules.checkCanWriteAlone();
    }

    /// What the sinks of a write have reported. Receiving that uses it up, but the engine may repeat the finish of a write, as when
    /// the outcome of its commit was unknown. So the transaction keeps it.
    public <T> T resultOf(QfcWriteHandle write, Class<T> type, Supplier<T> receive)
    {
        return type.cast(writeResults.computeIfAbsent(write.operationId(), _ -> receive.get()));
    }

    /// Stages the change that ends a write. See [TableTransaction#stage].
    public void stage(QfcWriteHandle write, Operation operation, Consumer<Transaction> change)
    {
        table(write.tableId()).stage(operation, write.operationId(), change);
    }

    /// The files that a scan of the table reads.
    public TableFiles files(TableReference table)
    {
        return switch (table.source()) {
            case WORKING_SNAPSHOT -> table(table.id()).files();
            case NAMED_SNAPSHOT -> table(table.id()).files(table.version());
            case EXTERNAL_FILES -> requireNonNull(externalTables.get(table.id()), "the files are of another transaction");
        };
    }

    /// A directory of no table, which gives fresh names to files that are read where they lie.
    public TableDirectory newExternalDirectory()
    {
        return catalog.directory(catalog.newTableId());
    }

    /// Lets this transaction's scans read files that belong to no table.
    public TableReference addExternalFiles(SchemaTableName name, TableFiles files)
    {
        externalTables.put(files.snapshot().tableId(), files);
        return TableReference.of(name, files.snapshot(), TableReference.Source.EXTERNAL_FILES);
    }

    /// Creates, renames or drops schemas and relations, in a commit of the catalog's own log.
    public void changeCatalog(Consumer<Catalog> change)
    {
        Catalog signed = catalog.signedBy(author.sign("CREATE"));
        rules.runAtCommit(() -> change.accept(signed));
    }

    public List<DroppedTable> listDroppedTables()
    {
        return catalog.droppedTables();
    }

    /// The directory for the files of a table to be created. A rollback deletes it, unless [#finishCreateTable] came first.
    public TableDirectory beginCreateTable(SchemaTableName name)
    {
        rules.checkCanWriteAlone();
        catalog.checkAvailable(toNewName(name));
        TableId id = catalog.newTableId();
        creations.put(id, Creation.WRITING);
        return catalog.directory(id);
    }

    public void finishCreateTable(SchemaTableName name, TableId id, TableDefinition definition, FileBatch files)
    {
        changeCatalog(signed -> {
            creations.replace(id, Creation.WRITING, Creation.COMMITTING);
            if (creations.get(id) != Creation.COMMITTING) {
                throw new TrinoException(TRANSACTION_ALREADY_ABORTED, "The creation of table %s was cancelled".formatted(name));
            }
            events.observe(() -> signed.createTable(toRelationName(name), id, definition, files));
        });
    }

    /// This counts as a commit to the table, so that its upkeep resumes.
    public void undropTable(TableId id)
    {
        changeCatalog(signed -> events.observe(() -> signed.undrop(id)));
    }

    public Cleanup removeOrphanTables(Retention retention)
    {
        return catalog.removeOrphanTables(retention);
    }

    /// At most one of these has anything to commit.
    void commit()
    {
        rules.takeDeferred().ifPresent(deferred -> deferred.commit().run());
        tables.values().forEach(TableTransaction::commit);
    }

    /// It may run at any moment on another thread than the transaction's statement.
    void rollback()
    {
        tables.values().forEach(TableTransaction::rollback);
        rules.takeDeferred().ifPresent(deferred -> deferred.rollback().run());
        for (TableId id : creations.keySet()) {
            if (creations.replace(id, Creation.WRITING, Creation.ABANDONED)) {
                Warehouse.bestEffort(() -> catalog.abandon(id));
            }
        }
    }
}
