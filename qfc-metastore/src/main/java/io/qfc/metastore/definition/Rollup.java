package io.qfc.metastore.definition;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import com.google.common.hash.Hashing;
import io.qfc.metastore.codec.Json;

import java.util.List;
import java.util.stream.Stream;

import static io.airlift.slice.Slices.utf8Slice;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

/// A rollup that a table declares: aggregates by some keys, which each data file stores for its own rows. It refers to
/// fields by id, so it follows renames.
///
/// Rollups are kept among the table's properties, which a server that knows none passes on unread. Such a server may
/// drop a field that one needs, so a rollup counts only while the table has all its fields.
public record Rollup(List<PartitionField> keys, List<Measure> measures)
{
    private static final String PROPERTY = "rollups";
    /// Part of every id. A change to what a rollup stores needs another number, so that no file is misread.
    private static final int STATE_VERSION = 1;

    public Rollup
    {
        keys = ImmutableList.copyOf(keys);
        measures = ImmutableList.copyOf(measures);
    }

    /// @param function an aggregate's name in SQL
    /// @param arguments the ids of fields; none for `count(*)`
    public record Measure(String function, boolean distinct, List<Integer> arguments)
    {
        public Measure
        {
            requireNonNull(function, "function is null");
            arguments = ImmutableList.copyOf(arguments);
        }

        private JsonNode toJson()
        {
            return Json.newObject().put("function", function).put("distinct", distinct).set("arguments", Json.array(arguments, IntNode::valueOf));
        }

        private static Measure fromJson(JsonNode json)
        {
            return new Measure(Json.text(json, "function"), Json.flag(json, "distinct"), Json.list(json, "arguments", Json::asInt));
        }
    }

    public static List<Rollup> declaredBy(TableDefinition table)
    {
        String stored = table.properties().get(PROPERTY);
        if (stored == null) {
            return List.of();
        }
        return Json.list(Json.parse(utf8Slice(stored)), PROPERTY, Rollup::fromJson).stream()
                .filter(rollup -> rollup.fieldIds().allMatch(id -> table.fileSchema().find(id).isPresent()))
                .toList();
    }

    public static void declare(DefinitionBuilder table, List<Rollup> rollups)
    {
        if (rollups.isEmpty()) {
            table.removeProperty(PROPERTY);
            return;
        }
        table.setProperty(PROPERTY, Json.print(Json.newObject().set(PROPERTY, Json.array(rollups, Rollup::toJson))).toStringUtf8());
    }

    /// The id under which files store this rollup. It is a hash of the definition, so a rollup that is dropped and declared again finds its data.
    public long id()
    {
        return Hashing.sha256().hashString(STATE_VERSION + Json.print(toJson()).toStringUtf8(), UTF_8).asLong();
    }

    private Stream<Integer> fieldIds()
    {
        return Stream.concat(keys.stream().map(PartitionField::sourceId), measures.stream().flatMap(measure -> measure.arguments().stream()));
    }

    private JsonNode toJson()
    {
        ObjectNode json = Json.newObject();
        json.set("keys", Json.array(keys, PartitionField::toJson));
        json.set("measures", Json.array(measures, Measure::toJson));
        return json;
    }

    private static Rollup fromJson(JsonNode json)
    {
        return new Rollup(Json.list(json, "keys", PartitionField::fromJson), Json.list(json, "measures", Measure::fromJson));
    }
}
