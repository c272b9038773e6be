package io.qfc.metastore.definition;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.SchemaJson;
import io.qfc.format.statistics.StatisticsCodec;
import io.qfc.metastore.codec.Json;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;

/// The stored form of a [TableDefinition].
public final class DefinitionJson
{
    private DefinitionJson() {}

    /// @param stored the definition that this one supersedes, whose unknown fields are kept
    public static ObjectNode write(TableDefinition definition, JsonNode stored)
    {
        Map<Integer, JsonNode> storedColumns = new HashMap<>();
        stored.path("columns").forEach(column -> storedColumns.put(column.path("ids").path(0).asInt(), column));

        ObjectNode json = Json.newObject();
        json.set("columns", Json.array(definition.columns(), column -> Json.keepUnknown(storedColumns.getOrDefault(column.id(), Json.newObject()), writeColumn(column))));
        json.put("next_field_id", definition.nextFieldId());
        json.put("comment", definition.comment().orElse(null));
        json.put("time_index", definition.timeIndex().stream().boxed().findFirst().orElse(null));
        json.set("unique_keys", Json.array(definition.uniqueKeys(), key -> Json.array(key, IntNode::valueOf)));
        json.put("closed", definition.closed());
        json.set("partitioning", Json.array(definition.partitioning(), PartitionField::toJson));
        json.set("sort_order", Json.array(definition.sortOrder(), SortField::toJson));
        json.set("bloom_fields", Json.array(definition.bloomFields(), IntNode::valueOf));
        json.set("properties", Json.textMap(definition.properties()));
        return Json.keepUnknown(stored, json);
    }

    public static TableDefinition read(JsonNode json)
    {
        return new TableDefinition(
                Json.list(json, "columns", DefinitionJson::readColumn),
                Json.smallCount(json, "next_field_id"),
                Json.optionalText(json, "comment"),
                new TableDefinition.Settings(
                        json.hasNonNull("time_index") ? OptionalInt.of(Json.smallCount(json, "time_index")) : OptionalInt.empty(),
                        Json.list(json, "unique_keys", key -> Json.asList(key, Json::asInt)),
                        Json.flag(json, "closed"),
                        Json.list(json, "partitioning", PartitionField::fromJson),
                        Json.list(json, "sort_order", SortField::fromJson),
                        Json.list(json, "bloom_fields", Json::asInt),
                        Json.textMap(json, "properties")));
    }

    private static ObjectNode writeColumn(Column column)
    {
        ObjectNode json = Json.newObject();
        json.set("ids", column.ids().toJson());
        json.set("field", SchemaJson.toJson(column.field()));
        return json.put("comment", column.comment().orElse(null))
                .put("default_sql", column.defaultSql().orElse(null))
                .put("initial_default", column.initialDefault().map(DefinitionJson::writeScalar).orElse(null));
    }

    private static String writeScalar(Scalar value)
    {
        ByteWriter out = new ByteWriter();
        StatisticsCodec.writeScalar(value, out);
        return Json.base64(out.toSlice());
    }

    private static Column readColumn(JsonNode json)
    {
        Field field = SchemaJson.readField(Json.object(json, "field"));
        return new Column(
                FieldIds.fromJson(json.path("ids"), field.storageType()),
                field,
                Json.optionalText(json, "comment"),
                Json.optionalText(json, "default_sql"),
                Json.optionalText(json, "initial_default").map(_ -> StatisticsCodec.readScalar(field.storageType(), new ByteReader(Json.bytes(json, "initial_default")))));
    }
}
