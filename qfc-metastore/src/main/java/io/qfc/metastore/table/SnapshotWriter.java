package io.qfc.metastore.table;

import com.google.common.collect.ImmutableMap;
import io.qfc.metastore.codec.Json;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.log.Draft;
import io.qfc.metastore.log.Head;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.FileTotals;
import io.qfc.metastore.manifest.Manifest;
import io.qfc.metastore.manifest.ManifestWriter;
import io.qfc.metastore.manifest.Sketches;
import io.qfc.metastore.manifest.StoredManifest;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.store.GeneratedName;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// One attempt at the snapshot that follows `head`.
final class SnapshotWriter
{
    /// The most small appends between checkpoints, which bounds the entries that a cold reader needs.
    private static final int MAX_APPENDS = 16;
    private static final int MAX_INLINE_FILES = 32;

    private final TableDirectory directory;
    private final Head<Snapshot> head;
    private final Map<String, String> signature;
    private final List<String> written = new ArrayList<>();

    enum Effect
    {
        KEEPS_ROWS,
        REMOVES_ROWS,
        REPLACES_TABLE,
    }

    /// @param signature added to the summary of the commit
    SnapshotWriter(TableDirectory directory, Head<Snapshot> head, Map<String, String> signature)
    {
        this.signature = signature;
        this.directory = directory;
        this.head = head;
    }

    Head<Snapshot> head()
    {
        return head;
    }

    /// Refuses a commit whose new files a removal of orphans may have taken for its own.
    void checkFence(List<String> newFiles)
    {
        for (String name : newFiles) {
            if (GeneratedName.createdMillis(name).orElseThrow() <= head.entry().fenceMillis()) {
                throw new MetastoreException.Conflict("This statement outlasted the retention of a concurrent removal of orphan files, which may have deleted %s", name);
            }
        }
    }

    boolean canInline(FileBatch batch)
    {
        return head.entriesSinceCheckpoint() < MAX_APPENDS && batch.files().size() <= MAX_INLINE_FILES;
    }

    Draft append(Operation operation, Map<String, String> summary, FileBatch batch)
    {
        return SnapshotJson.append(newCommit(operation, summary), head.state().orElseThrow().definition(), batch);
    }

    Draft checkpoint(Operation operation, Map<String, String> summary, TableDefinition definition, List<Manifest> manifests, List<Sketches> sketches, Effect effect)
    {
        Commit commit = newCommit(operation, summary);
        Snapshot.Lineage previous = head.state().map(Snapshot::lineage).orElse(new Snapshot.Lineage(commit, commit, 0, 0, 0));
        Snapshot.Lineage lineage = new Snapshot.Lineage(
                commit,
                operation.changesRows() ? commit : previous.dataCommit(),
                effect == Effect.REPLACES_TABLE ? commit.version() : previous.replacedVersion(),
                effect == Effect.KEEPS_ROWS ? previous.removalVersion() : commit.version(),
                operation == Operation.ROLLBACK || operation == Operation.REVERT ? commit.version() : previous.restoreVersion());
        List<StoredManifest> stored = new ManifestWriter(directory, definition, written::add).store(manifests);
        return SnapshotJson.checkpoint(
                lineage,
                definition,
                stored,
                stored.isEmpty() ? Sketches.NONE : Sketches.union(sketches),
                head.state().map(Snapshot::checkpoint).orElseGet(Json::newObject));
    }

    /// Deletes what this attempt wrote, once it is proven lost.
    void discard()
    {
        directory.discard(written);
    }

    private Commit newCommit(Operation operation, Map<String, String> summary)
    {
        Instant timestamp = Instant.ofEpochMilli(head.nextTimestampMillis(directory.warehouse().clock()));
        Map<String, String> signed = ImmutableMap.<String, String>builder().putAll(signature).putAll(summary).buildKeepingLast();
        return new Commit(head.version() + 1, head.state().map(Snapshot::version).orElse(0L), timestamp, operation.toString(), signed);
    }

    static Map<String, String> summarize(Map<String, String> given, FileTotals added, FileTotals removed)
    {
        Map<String, String> summary = new HashMap<>(given);
        Map.of(
                        "added-data-files", added.fileCount(),
                        Commit.ADDED_RECORDS, added.rowCount(),
                        "added-files-size", added.sizeBytes(),
                        "deleted-data-files", removed.fileCount(),
                        Commit.DELETED_RECORDS, removed.rowCount(),
                        "removed-files-size", removed.sizeBytes())
                .forEach((key, count) -> {
                    if (count > 0) {
                        summary.put(key, count.toString());
                    }
                });
        return summary;
    }
}
