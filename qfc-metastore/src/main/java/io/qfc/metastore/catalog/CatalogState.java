package io.qfc.metastore.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Sets;
import io.qfc.format.bytes.UnsupportedFormatException;
import io.qfc.metastore.codec.Json;
import io.qfc.metastore.log.Log;
import io.qfc.metastore.log.LogEntry;
import io.qfc.metastore.manifest.TableId;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

/// The catalog at one version. It is immutable. Each schema and relation keeps the JSON that it was read from, unknown fields and all.
final class CatalogState
{
    static final CatalogState EMPTY = new CatalogState(new TreeMap<>(), new TreeMap<>(), List.of(), Json.newObject());
    static final Log.Interpreter<CatalogState> INTERPRETER = new Log.Interpreter<>()
    {
        @Override
        public CatalogState restore(LogEntry checkpoint)
        {
            List<StoredDrop> dropped = listed(checkpoint.body(), "dropped").stream().map(CatalogState::readDrop).toList();
            return new CatalogState(new TreeMap<>(), new TreeMap<>(), dropped, checkpoint.body()).apply(checkpoint.body());
        }

        @Override
        public CatalogState advance(CatalogState state, LogEntry change)
        {
            return state.apply(change.body());
        }
    };

    private final NavigableMap<String, StoredSchema> schemas;
    private final NavigableMap<RelationName, StoredRelation> relations;
    /// In the order in which they were dropped. Only a checkpoint changes them, since a server that does not know them
    /// carries a checkpoint's unknown fields over, but would lose those of a change.
    private final List<StoredDrop> dropped;
    private final JsonNode checkpoint;
    private final Supplier<Set<TableId>> tableIds;

    record StoredRelation(Relation relation, ObjectNode json) {}

    record StoredDrop(DroppedTable table, ObjectNode json) {}

    record StoredSchema(Map<String, String> properties, ObjectNode json) {}

    private CatalogState(NavigableMap<String, StoredSchema> schemas, NavigableMap<RelationName, StoredRelation> relations, List<StoredDrop> dropped, JsonNode checkpoint)
    {
        this.dropped = ImmutableList.copyOf(dropped);
        this.schemas = schemas;
        this.relations = relations;
        this.checkpoint = checkpoint;
        this.tableIds = Suppliers.memoize(() -> relations.values().stream().flatMap(stored -> stored.relation().tableId().stream()).collect(toImmutableSet()));
    }

    List<String> schemas()
    {
        return ImmutableList.copyOf(schemas.keySet());
    }

    Optional<StoredSchema> findSchema(String name)
    {
        return Optional.ofNullable(schemas.get(name));
    }

    Optional<StoredRelation> find(RelationName name)
    {
        return Optional.ofNullable(relations.get(name));
    }

    Stream<StoredRelation> relations(Optional<String> schema)
    {
        return schema.map(name -> relations.subMap(new RelationName(name, ""), new RelationName(name + '\0', ""))).orElse(relations).values().stream();
    }

    Set<TableId> tableIds()
    {
        return tableIds.get();
    }

    List<StoredDrop> dropped()
    {
        return dropped;
    }

    /// The tables whose files must stay: those with a name, and those that are dropped but not purged.
    Set<TableId> keptTableIds()
    {
        return Sets.union(tableIds(), dropped.stream().map(drop -> drop.table().tableId()).collect(toImmutableSet()));
    }

    CatalogState withDropped(List<StoredDrop> newDropped)
    {
        return new CatalogState(schemas, relations, newDropped, checkpoint);
    }

    /// Removals come first, so that one entry can both free a name and take it.
    CatalogState apply(JsonNode change)
    {
        NavigableMap<String, StoredSchema> newSchemas = new TreeMap<>(schemas);
        NavigableMap<RelationName, StoredRelation> newRelations = new TreeMap<>(relations);
        listed(change, "removed_schemas").forEach(json -> newSchemas.remove(Json.text(json, "name")));
        listed(change, "removed_relations").forEach(json -> newRelations.remove(readName(json)));
        listed(change, "schemas").forEach(json -> newSchemas.put(Json.text(json, "name"), new StoredSchema(Json.textMap(json, "properties"), json)));
        listed(change, "relations").forEach(json -> newRelations.put(readName(json), new StoredRelation(readRelation(json), json)));
        return new CatalogState(newSchemas, newRelations, dropped, checkpoint);
    }

    ObjectNode toCheckpoint()
    {
        ObjectNode json = Json.newObject();
        json.set("schemas", Json.array(schemas.values(), StoredSchema::json));
        json.set("relations", Json.array(relations.values(), StoredRelation::json));
        json.set("dropped", Json.array(dropped, StoredDrop::json));
        return Json.keepUnknown(checkpoint, json);
    }

    static StoredDrop toDrop(StoredRelation stored, long nowMillis, long expiryMillis)
    {
        return readDrop(Json.newObject().put("dropped_at", nowMillis).put("expires_at", expiryMillis).set("relation", stored.json()));
    }

    private static StoredDrop readDrop(ObjectNode json)
    {
        Relation relation = readRelation(Json.object(json, "relation"));
        return new StoredDrop(new DroppedTable(relation, Instant.ofEpochMilli(Json.count(json, "dropped_at")), Instant.ofEpochMilli(Json.count(json, "expires_at"))), json);
    }

    static ObjectNode writeName(RelationName name)
    {
        return Json.newObject().put("schema", name.schema()).put("name", name.name());
    }

    static ObjectNode writeRelation(Relation relation)
    {
        return writeName(relation.name())
                .put("kind", relation.kind().toString())
                .put("table_id", relation.tableId().map(TableId::value).orElse(null))
                .put("document", relation.document().orElse(null));
    }

    private static List<ObjectNode> listed(JsonNode change, String key)
    {
        return change.has(key) ? Json.list(change, key, Json::asObject) : List.of();
    }

    private static RelationName readName(JsonNode json)
    {
        return new RelationName(Json.text(json, "schema"), Json.text(json, "name"));
    }

    private static Relation readRelation(JsonNode json)
    {
        String kindName = Json.text(json, "kind");
        Relation.Kind kind = Arrays.stream(Relation.Kind.values())
                .filter(candidate -> candidate.toString().equals(kindName))
                .findFirst()
                .orElseThrow(() -> UnsupportedFormatException.unknown("kind of relation", kindName));
        return new Relation(readName(json), kind, Json.optionalText(json, "table_id").map(TableId::new), Json.optionalText(json, "document"));
    }
}
