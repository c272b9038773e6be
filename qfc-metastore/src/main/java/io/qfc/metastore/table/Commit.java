package io.qfc.metastore.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableSortedMap;
import io.qfc.metastore.codec.Json;

import java.time.Instant;
import java.util.Map;

/// One step in a table's history.
///
/// @param version the snapshot's id; versions rise, with gaps
/// @param parentVersion zero for the first
/// @param operation the name of an [Operation], possibly one of a newer version
/// @param summary counts such as `added-records`, and whatever the writer added
public record Commit(long version, long parentVersion, Instant timestamp, String operation, Map<String, String> summary)
{
    public Commit
    {
        summary = ImmutableSortedMap.copyOf(summary);
    }

    JsonNode toJson()
    {
        return Json.newObject()
                .put("version", version)
                .put("parent_version", parentVersion)
                .put("timestamp", timestamp.toEpochMilli())
                .put("operation", operation)
                .set("summary", Json.textMap(summary));
    }

    static Commit fromJson(JsonNode json)
    {
        return new Commit(
                Json.count(json, "version"),
                Json.count(json, "parent_version"),
                Instant.ofEpochMilli(Json.count(json, "timestamp")),
                Json.text(json, "operation"),
                Json.textMap(json, "summary"));
    }
}
