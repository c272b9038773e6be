package io.qfc.metastore.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.primitives.Longs;
import io.qfc.metastore.codec.Json;

import java.time.Instant;
import java.util.Arrays;
import java.util.Map;

import static java.util.Objects.requireNonNullElse;

/// One step in a table's history.
///
/// @param version the snapshot's id; versions rise, with gaps
/// @param parentVersion zero for the first
/// @param operation the name of an [Operation], possibly one of a newer version
/// @param summary counts such as `added-records`, and whatever the writer added
public record Commit(long version, long parentVersion, Instant timestamp, String operation, Map<String, String> summary)
{
    public static final String ADDED_RECORDS = "added-records";
    public static final String DELETED_RECORDS = "deleted-records";
    /// The snapshot whose rows a rollback restored.
    public static final String ROLLED_BACK_TO = "rolled-back-to";
    /// The snapshot whose commit a revert undid.
    public static final String REVERTED = "reverted";
    /// Is 1 for a transaction that began by truncating the table, which its operation does not tell.
    static final String TRUNCATED = "truncated";

    public Commit
    {
        summary = ImmutableSortedMap.copyOf(summary);
    }

    /// False if it changed only files, statistics or the definition. An operation of a newer version may have changed rows.
    public boolean changesRows()
    {
        return Arrays.stream(Operation.values()).noneMatch(known -> is(known) && !known.changesRows());
    }

    public boolean is(Operation other)
    {
        return operation.equals(other.toString());
    }

    /// A number in the summary, such as `added-records`, or zero.
    public long count(String key)
    {
        return requireNonNullElse(Longs.tryParse(summary.getOrDefault(key, "0")), 0L);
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

    boolean isDeleteOrUpdate()
    {
        return is(Operation.DELETE) || is(Operation.UPDATE);
    }
}
