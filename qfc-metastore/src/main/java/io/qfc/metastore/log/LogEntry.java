package io.qfc.metastore.log;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.ImmutableList;
import io.airlift.slice.Slice;
import io.qfc.format.bytes.UnsupportedFormatException;
import io.qfc.metastore.codec.Frames;
import io.qfc.metastore.codec.Json;

import java.util.List;

import static com.google.common.base.Preconditions.checkArgument;

/// One entry. A checkpoint's body is the whole state; any other's is a change to the state before it.
///
/// @param timestampMillis greater than that of the entry before
/// @param checkpoint the version of the latest checkpoint, which may be this one
/// @param oldestVersion versions before it have expired
/// @param fenceMillis clean-up may delete unreferenced things named at or before this time, so no later entry may adopt one
/// @param readerFeatures what a reader must know
/// @param writerFeatures what a writer must know to add an entry
/// @param operations the ids of the operations that made the latest entries, ending with this one's
public record LogEntry(
        long version,
        long timestampMillis,
        long checkpoint,
        long oldestVersion,
        long fenceMillis,
        List<String> readerFeatures,
        List<String> writerFeatures,
        List<String> operations,
        ObjectNode body)
{
    /// Tombstones have been deleted, so the absence of the next entry no longer proves by itself that an old one is the latest.
    static final String FREED_ENTRIES = "freed_entries";

    /// What precedes the first entry.
    static final LogEntry NONE = new LogEntry(0, 0, 0, 1, 0, List.of(), List.of(), List.of(""), Json.newObject());

    public LogEntry
    {
        checkArgument(checkpoint <= version && (checkpoint > 0 || version == 0), "version %s has checkpoint %s", version, checkpoint);
        checkArgument(oldestVersion >= 1 && oldestVersion <= Math.max(1, version), "version %s has oldest version %s", version, oldestVersion);
        checkArgument(!operations.isEmpty() && operations.size() <= version + 1, "version %s lists %s operations", version, operations.size());
        readerFeatures = ImmutableList.copyOf(readerFeatures);
        writerFeatures = ImmutableList.copyOf(writerFeatures);
        operations = ImmutableList.copyOf(operations);
    }

    boolean isCheckpoint()
    {
        return checkpoint == version;
    }

    String operationId()
    {
        return operations.getLast();
    }

    /// Whether this entry was written on top of `previous`.
    boolean follows(LogEntry previous)
    {
        return operations.size() >= 2
                && operations.get(operations.size() - 2).equals(previous.operationId())
                && (isCheckpoint() || checkpoint == previous.checkpoint());
    }

    Slice toBytes(String log)
    {
        ObjectNode json = Json.newObject()
                .put("log", log)
                .put("version", version)
                .put("timestamp", timestampMillis)
                .put("checkpoint", checkpoint)
                .put("oldest_version", oldestVersion)
                .put("fence", fenceMillis);
        json.set("reader_features", Json.array(readerFeatures, TextNode::valueOf));
        json.set("writer_features", Json.array(writerFeatures, TextNode::valueOf));
        json.set("operations", Json.array(operations, TextNode::valueOf));
        json.set("body", body);
        return Frames.frameJson(Json.print(json));
    }

    static LogEntry fromBytes(String log, long version, Slice bytes)
    {
        ObjectNode json = Json.parse(Frames.unframeJson(bytes));
        List<String> readerFeatures = Json.list(json, "reader_features", Json::asText);
        for (String feature : readerFeatures) {
            if (!feature.equals(FREED_ENTRIES)) {
                throw UnsupportedFormatException.unknown("reader feature", feature);
            }
        }
        checkArgument(Json.text(json, "log").equals(log) && Json.count(json, "version") == version, "it belongs to another log or version");
        return new LogEntry(
                version,
                Json.count(json, "timestamp"),
                Json.count(json, "checkpoint"),
                Json.count(json, "oldest_version"),
                Json.count(json, "fence"),
                readerFeatures,
                Json.list(json, "writer_features", Json::asText),
                Json.list(json, "operations", Json::asText),
                Json.object(json, "body"));
    }
}
