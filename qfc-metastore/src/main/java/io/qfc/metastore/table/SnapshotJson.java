package io.qfc.metastore.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import io.qfc.format.bytes.CorruptDataException;
import io.qfc.metastore.codec.Json;
import io.qfc.metastore.definition.DefinitionJson;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.log.Draft;
import io.qfc.metastore.log.Log;
import io.qfc.metastore.log.LogEntry;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.FileListCodec;
import io.qfc.metastore.manifest.InlineManifest;
import io.qfc.metastore.manifest.Sketches;
import io.qfc.metastore.manifest.StoredManifest;
import io.qfc.metastore.manifest.TableDirectory;

import java.util.List;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;

/// The bodies of a table's log entries: a checkpoint, a small append, or nothing for an entry that only serves clean-up.
final class SnapshotJson
        implements Log.Interpreter<Snapshot>
{
    private final TableDirectory directory;

    SnapshotJson(TableDirectory directory)
    {
        this.directory = directory;
    }

    /// @param stored the checkpoint that this one supersedes, whose unknown fields are kept
    static Draft checkpoint(Snapshot.Lineage lineage, TableDefinition definition, List<StoredManifest> manifests, Sketches sketches, JsonNode stored)
    {
        ObjectNode json = Json.newObject();
        json.set("commit", lineage.commit().toJson());
        json.set("data_commit", lineage.dataCommit().toJson());
        json.put("replaced_version", lineage.replacedVersion());
        json.put("removal_version", lineage.removalVersion());
        json.putObject("last_restore").put("version", lineage.restoreVersion()).put("as_of", lineage.commit().version());
        json.set("definition", DefinitionJson.write(definition, stored.path("definition")));
        json.set("manifests", Json.array(manifests, StoredManifest::descriptor));
        json.put("sketches", Json.base64(sketches.retain(definition.fileSchema()).toBytes()));
        return Draft.checkpoint(Json.keepUnknown(stored, json));
    }

    @Override
    public Snapshot restore(LogEntry checkpoint)
    {
        JsonNode json = checkpoint.body();
        TableDefinition definition = DefinitionJson.read(Json.object(json, "definition"));
        TableDirectory files = directory.forSnapshot(checkpoint.version());
        return new Snapshot(
                directory.id(),
                new Snapshot.Lineage(
                        readCommit(checkpoint).orElseThrow(() -> CorruptDataException.corrupt("the checkpoint has no commit")),
                        Commit.fromJson(Json.object(json, "data_commit")),
                        Json.count(json, "replaced_version"),
                        Json.count(json, "removal_version"),
                        readRestoreVersion(checkpoint)),
                definition,
                Json.list(json, "manifests", descriptor -> new StoredManifest(files, definition, descriptor)),
                List.of(Sketches.fromBytes(Json.bytes(json, "sketches"))),
                json);
    }

    /// A writer that does not know the field carries it over unchanged, and its checkpoint may itself be a rollback.
    private static long readRestoreVersion(LogEntry checkpoint)
    {
        JsonNode restore = checkpoint.body().path("last_restore");
        boolean current = !restore.isMissingNode() && Json.count(restore, "as_of") == checkpoint.version();
        return current ? Math.min(Json.count(restore, "version"), checkpoint.version()) : checkpoint.version();
    }

    static Draft append(Commit commit, TableDefinition definition, FileBatch batch)
    {
        ObjectNode json = Json.newObject();
        json.set("commit", commit.toJson());
        json.put("files", Json.base64(FileListCodec.write(batch.files(), Optional.of(definition.fileSchema()))));
        json.put("sketches", Json.base64(batch.sketches().toBytes()));
        return Draft.change(json);
    }

    @Override
    public Snapshot advance(Snapshot previous, LogEntry change)
    {
        Commit commit = readCommit(change).orElse(null);
        if (commit == null) {
            return previous;
        }
        TableDefinition definition = previous.definition();
        List<DataFile> files = FileListCodec.read(Json.bytes(change.body(), "files"), Optional.of(definition.fileSchema()));
        return new Snapshot(
                directory.id(),
                new Snapshot.Lineage(commit, commit, previous.lineage().replacedVersion(), previous.lineage().removalVersion(), previous.lineage().restoreVersion()),
                definition,
                files.isEmpty() ? previous.manifests() : with(previous.manifests(), new InlineManifest(definition, files)),
                with(previous.sketches(), Sketches.fromBytes(Json.bytes(change.body(), "sketches"))),
                previous.checkpoint());
    }

    static Optional<Commit> readCommit(LogEntry entry)
    {
        if (!entry.body().has("commit")) {
            return Optional.empty();
        }
        Commit commit = Commit.fromJson(Json.object(entry.body(), "commit"));
        checkArgument(commit.version() == entry.version(), "its commit has version %s", commit.version());
        return Optional.of(commit);
    }

    private static <T> List<T> with(List<T> values, T last)
    {
        return ImmutableList.<T>builder().addAll(values).add(last).build();
    }
}
