package io.qfc.metastore.catalog;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.math.LongMath;
import io.qfc.metastore.codec.Json;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.log.Draft;
import io.qfc.metastore.log.Head;
import io.qfc.metastore.manifest.TableId;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/// One attempt at a change of names, checked against the state that it is to follow.
final class CatalogEdit
{
    /// The most changes between checkpoints.
    private static final int MAX_CHANGES = 32;

    private final Head<CatalogState> head;
    private final CatalogState state;
    private final long nowMillis;
    private final Duration dropRetention;
    private final List<CatalogState.StoredDrop> dropped;
    private final ObjectNode change = Json.newObject();
    private final Set<TableId> released = new HashSet<>();

    /// @param dropRetention for how long a table that loses its name keeps its files
    CatalogEdit(Head<CatalogState> head, long nowMillis, Duration dropRetention)
    {
        this.head = head;
        this.state = head.state().orElse(CatalogState.EMPTY);
        this.nowMillis = nowMillis;
        this.dropRetention = dropRetention;
        this.dropped = new ArrayList<>(state.dropped());
    }

    void createSchema(String name, Map<String, String> properties)
    {
        putSchema(name, Json.newObject().set("properties", Json.textMap(properties)));
    }

    void dropSchema(String name, boolean cascade)
    {
        removeSchema(name);
        state.relations(Optional.of(name)).forEach(stored -> {
            if (!cascade) {
                throw new MetastoreException.SchemaNotEmpty(name);
            }
            drop(stored.relation().name(), stored.relation().kind());
        });
    }

    void renameSchema(String from, String to)
    {
        putSchema(to, removeSchema(from).deepCopy());
        state.relations(Optional.of(from)).forEach(stored -> move(stored, new RelationName(to, stored.relation().name().name())));
    }

    /// @param replace whether a relation of the same kind and name gives way
    void create(Relation relation, boolean replace)
    {
        if (replace && state.find(relation.name()).filter(stored -> stored.relation().kind() == relation.kind()).isPresent()) {
            drop(relation.name(), relation.kind());
        }
        else {
            checkFree(relation.name());
        }
        if (relation.tableId().filter(id -> id.createdMillis() <= head.entry().fenceMillis()).isPresent()) {
            throw new MetastoreException.Conflict("Creating '%s' outlasted the retention of a concurrent clean-up, which may have deleted its files", relation.name());
        }
        add("relations", CatalogState.writeRelation(relation));
    }

    void drop(RelationName name, Relation.Kind kind)
    {
        CatalogState.StoredRelation stored = get(name, kind);
        add("removed_relations", CatalogState.writeName(name));
        if (dropRetention.isZero()) {
            stored.relation().tableId().ifPresent(released::add);
        }
        else if (stored.relation().tableId().isPresent()) {
            dropped.add(CatalogState.toDrop(stored, nowMillis, LongMath.saturatedAdd(nowMillis, dropRetention.toMillis())));
        }
    }

    void undrop(TableId id)
    {
        CatalogState.StoredDrop drop = dropped.stream()
                .filter(candidate -> candidate.table().tableId().equals(id))
                .findFirst()
                .orElseThrow(() -> new MetastoreException.NotFound(MetastoreException.Subject.RELATION, "The table has just been purged or brought back"));
        checkFree(drop.table().relation().name());
        dropped.remove(drop);
        add("relations", Json.object(drop.json(), "relation"));
    }

    void purge(Predicate<DroppedTable> chosen)
    {
        dropped.removeIf(drop -> chosen.test(drop.table()) && released.add(drop.table().tableId()));
    }

    void rename(RelationName from, RelationName to, Relation.Kind kind)
    {
        CatalogState.StoredRelation stored = get(from, kind);
        checkFree(to);
        move(stored, to);
    }

    void editDocument(RelationName name, Relation.Kind kind, UnaryOperator<String> edit)
    {
        CatalogState.StoredRelation stored = get(name, kind);
        add("relations", stored.json().deepCopy().put("document", edit.apply(stored.relation().document().orElseThrow())));
    }

    void checkFree(RelationName name)
    {
        getSchema(name.schema());
        checkName("Table", name.name());
        state.find(name).ifPresent(stored -> {
            throw new MetastoreException.AlreadyExists(MetastoreException.Subject.RELATION, "%s '%s' already exists".formatted(stored.relation().kind().title(), name));
        });
    }

    boolean isRegistered(TableId id)
    {
        return state.keptTableIds().contains(id);
    }

    /// The tables whose files may go once this edit is committed.
    Set<TableId> released()
    {
        return released;
    }

    Optional<Draft> toDraft()
    {
        boolean changesDropped = !dropped.equals(state.dropped());
        if (change.isEmpty() && !changesDropped) {
            return Optional.empty();
        }
        boolean checkpoint = changesDropped || head.version() == 0 || head.entriesSinceCheckpoint() >= MAX_CHANGES;
        return Optional.of(checkpoint ? Draft.checkpoint(state.apply(change).withDropped(dropped).toCheckpoint()) : Draft.change(change));
    }

    private void putSchema(String name, ObjectNode json)
    {
        checkName("Schema", name);
        if (state.findSchema(name).isPresent()) {
            throw new MetastoreException.AlreadyExists(MetastoreException.Subject.SCHEMA, "Schema '%s' already exists".formatted(name));
        }
        add("schemas", json.put("name", name));
    }

    private ObjectNode removeSchema(String name)
    {
        add("removed_schemas", Json.newObject().put("name", name));
        return getSchema(name);
    }

    private ObjectNode getSchema(String name)
    {
        return state.findSchema(name).map(CatalogState.StoredSchema::json).orElseThrow(() -> new MetastoreException.NotFound(MetastoreException.Subject.SCHEMA, "Schema %s not found".formatted(name)));
    }

    private void move(CatalogState.StoredRelation stored, RelationName to)
    {
        add("removed_relations", CatalogState.writeName(stored.relation().name()));
        add("relations", stored.json().deepCopy().setAll(CatalogState.writeName(to)));
    }

    private CatalogState.StoredRelation get(RelationName name, Relation.Kind kind)
    {
        return state.find(name)
                .filter(stored -> stored.relation().kind() == kind)
                .orElseThrow(() -> new MetastoreException.NotFound(MetastoreException.Subject.RELATION, "%s '%s' does not exist".formatted(kind.title(), name)));
    }

    private void add(String key, ObjectNode json)
    {
        change.withArrayProperty(key).add(json);
    }

    private static void checkName(String what, String name)
    {
        int length = name.codePointCount(0, name.length());
        if (length == 0 || length > Catalog.MAX_NAME_LENGTH) {
            throw new MetastoreException.Invalid("%s name must have from 1 to %s characters, but has %s", what, Catalog.MAX_NAME_LENGTH, length);
        }
    }
}
