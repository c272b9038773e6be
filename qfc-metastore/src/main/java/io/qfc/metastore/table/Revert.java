package io.qfc.metastore.table;

import com.google.common.collect.Lists;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.log.Draft;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileTotals;
import io.qfc.metastore.manifest.InlineManifest;
import io.qfc.metastore.manifest.Manifest;
import io.qfc.metastore.manifest.Sketches;
import io.qfc.metastore.manifest.TableDirectory;
import org.roaringbitmap.RoaringBitmap;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

import static java.util.Objects.requireNonNull;

/// Undoes one commit and keeps the later ones: it deletes the rows that the commit inserted, and restores those that it deleted.
///
/// No row is copied. A row is restored in its old file, which the commit's parent has kept from being cleaned up. If that file
/// has since left the table, it comes back with all its other rows deleted.
final class Revert
{
    private final Table table;
    private final TableDirectory directory;
    private final Snapshot target;
    private final List<FileRows> restored = new ArrayList<>();
    private final PendingDeletions deletions;
    /// The deletion vectors of the latest attempt.
    private final List<String> written = new ArrayList<>();
    private long checkedVersion;

    Revert(Table table, long version, RowMatcher matcher)
    {
        this.table = table;
        this.directory = table.directory();
        this.target = table.snapshot(version);
        this.checkedVersion = version;
        Commit commit = target.commit();
        if (!commit.changesRows()) {
            throw new MetastoreException.Invalid("Snapshot %s changed no rows: its operation is %s", version, commit.operation());
        }
        if (target.replacedVersion() == version) {
            throw new MetastoreException.Invalid("Snapshot %s created or replaced the table, which only DROP TABLE or rollback_to_snapshot undoes", version);
        }
        List<Deletion> inserted = new ArrayList<>();
        for (ChangedRows change : ChangedRows.between(table.snapshot(commit.parentVersion()), target)) {
            FileRows rows = change.read(directory);
            if (rows.positions().isEmpty()) {
                continue;
            }
            if (change.inserted()) {
                inserted.add(Deletion.of(rows));
            }
            else {
                restored.add(rows);
            }
        }
        this.deletions = new PendingDeletions(table, target, inserted, Optional.of(matcher), PendingDeletions.Purpose.CHANGE);
    }

    Snapshot run()
    {
        Snapshot latest = table.snapshot();
        catchUp(latest);
        return table.commit(table.newOperationId(), latest.version(), this::propose);
    }

    private void catchUp(Snapshot later)
    {
        for (Commit commit : table.commitsBetween(checkedVersion, later.version())) {
            findObstacle(commit).ifPresent(obstacle -> {
                throw new MetastoreException.Invalid("A later commit (%s) %s", Conflicts.describe(commit), obstacle);
            });
        }
        checkedVersion = later.version();
        try {
            deletions.followTo(later);
        }
        catch (MetastoreException.Conflict e) {
            // Trying again would not help, as it does after a conflict.
            throw new MetastoreException.Invalid("Rows that snapshot %s inserted have changed since. %s", target.version(), String.valueOf(e.getMessage()));
        }
    }

    private Optional<String> findObstacle(Commit later)
    {
        if (later.is(Operation.REVERT) && later.count(Commit.REVERTED) == target.version()) {
            return Optional.of("has reverted it already");
        }
        if (later.is(Operation.ROLLBACK) && later.count(Commit.ROLLED_BACK_TO) < target.version()) {
            return Optional.of("has rolled it back already");
        }
        boolean replacesRows = later.is(Operation.OVERWRITE) || later.is(Operation.REPLACE) || later.count(Commit.TRUNCATED) > 0;
        return replacesRows ? Optional.of("has replaced all the table's rows") : Optional.empty();
    }

    private Optional<Draft> propose(SnapshotWriter writer, Snapshot current)
    {
        // A further attempt starts only once the one before is known to have lost.
        directory.discard(written);
        written.clear();
        if (target.commit().parentVersion() < writer.head().entry().oldestVersion()) {
            throw new MetastoreException.NotFound(MetastoreException.Subject.SNAPSHOT, "Snapshot %s has expired".formatted(target.commit().parentVersion()));
        }
        catchUp(current);

        // The rows that each of the files in question is to have.
        Map<String, FileRows> outcome = new HashMap<>();
        for (Deletion deletion : deletions.current()) {
            FileRows live = FileRows.live(deletion.file(), directory);
            live.positions().andNot(deletion.rows(directory).positions());
            outcome.put(deletion.file().name(), live);
        }
        Map<String, DataFile> present = current.findFiles(Lists.transform(restored, rows -> rows.file().name()));
        List<DataFile> returning = new ArrayList<>();
        for (FileRows rows : restored) {
            DataFile now = present.get(rows.file().name());
            if (now == null) {
                withLiveRows(rows).ifPresent(returning::add);
            }
            else {
                outcome.computeIfAbsent(now.name(), _ -> FileRows.live(now, directory)).positions().or(rows.positions());
            }
        }
        SchemaChecks.findUnreadable(returning, current.definition()).ifPresent(column -> {
            throw new MetastoreException.Invalid("The rows that it deleted do not fit column '%s', which has changed since", column.name());
        });

        List<Manifest> manifests = current.editManifests(outcome.keySet(), file -> withLiveRows(requireNonNull(outcome.get(file.name()))));
        manifests.add(new InlineManifest(current.definition(), returning));
        writer.checkFence(written);
        List<Sketches> sketches = Stream.concat(current.sketches().stream(), table.snapshot(target.commit().parentVersion()).sketches().stream()).toList();
        return Optional.of(writer.checkpoint(Operation.REVERT, summarize(), current.definition(), manifests, sketches, SnapshotWriter.Effect.REMOVES_ROWS));
    }

    /// The file with all its other rows deleted, unless that is every row.
    private Optional<DataFile> withLiveRows(FileRows rows)
    {
        DataFile whole = rows.file().with(rows.file().sketched(), Optional.empty());
        RoaringBitmap others = RoaringBitmap.flip(rows.positions(), 0, whole.rowCount());
        return others.isEmpty() ? Optional.of(whole) : new Deletion(whole, Optional.of(others)).apply(directory, written::add);
    }

    private Map<String, String> summarize()
    {
        long deletedRows = FileRows.count(deletions.current().stream().map(deletion -> deletion.rows(directory)).toList());
        return SnapshotWriter.summarize(
                Map.of(Commit.REVERTED, Long.toString(target.version())),
                new FileTotals(0, FileRows.count(restored), 0, 0, 0),
                new FileTotals(0, deletedRows, 0, 0, 0));
    }
}
