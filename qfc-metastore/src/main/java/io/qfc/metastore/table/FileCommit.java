package io.qfc.metastore.table;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.log.Draft;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.FileTotals;
import io.qfc.metastore.manifest.Manifest;
import io.qfc.metastore.manifest.ManifestWriter;
import io.qfc.metastore.manifest.Sketches;
import io.qfc.metastore.manifest.TableDirectory;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

/// Commits one [FileChange]. What does not depend on the latest snapshot is written once, and serves every attempt.
final class FileCommit
{
    private final Table table;
    private final TableDirectory directory;
    private final FileChange change;
    /// The deletion vectors and manifests written for all attempts.
    private final List<String> written = new ArrayList<>();
    /// What each deletion leaves of its file.
    private final Map<Deletion, Optional<DataFile>> remains = new HashMap<>();
    private @Nullable Progress progress;
    private boolean mayCatchUpUnlocked = true;
    private boolean behind;
    private boolean refused;

    /// The change in terms of the latest snapshot that it has been held against.
    private static final class Progress
    {
        private final PendingDeletions deletions;
        private Snapshot checked;
        /// What the change leaves of its own files.
        private List<DataFile> added;
        private @Nullable List<Manifest> addedManifests;

        Progress(PendingDeletions deletions, Snapshot checked, List<DataFile> added)
        {
            this.deletions = deletions;
            this.checked = checked;
            this.added = added;
        }
    }

    FileCommit(Table table, FileChange change)
    {
        this.table = table;
        this.directory = table.directory();
        this.change = change;
    }

    Snapshot run(String operationId)
    {
        if (change.isEmpty()) {
            return table.snapshot();
        }
        try {
            Snapshot result = table.commit(operationId, change.base().version(), this::propose);
            if (!behind) {
                return result;
            }
            behind = false;
            noteRefusal(() -> catchUp(requireNonNull(progress), result));
            return table.commit(operationId, result.version(), this::propose);
        }
        catch (MetastoreException e) {
            // Only a refusal proves that no try of this operation, an earlier call's included, has been or can be published
            if (refused || e instanceof MetastoreException.NotFound) {
                directory.discard(newFiles());
            }
            throw e;
        }
    }

    private Optional<Draft> propose(SnapshotWriter writer, Snapshot current)
    {
        return noteRefusal(() -> {
            if (progress == null) {
                progress = begin(current);
            }
            change.checkConflicts(table, current);
            if (mayCatchUpUnlocked && mayHaveToReadRows(progress.checked, current)) {
                // That can take long, and the process's other commits to the table wait while one is proposed.
                mayCatchUpUnlocked = false;
                behind = true;
                return Optional.empty();
            }
            catchUp(progress, current);
            writeFiles(progress);
            writer.checkFence(newFiles());
            return Optional.of(draft(writer, current, progress));
        });
    }

    private <T> T noteRefusal(Supplier<T> step)
    {
        try {
            return step.get();
        }
        catch (MetastoreException.Conflict e) {
            refused = true;
            throw e;
        }
        catch (MetastoreException.Unreadable e) {
            boolean needsHistory = change.readsBase() || !change.searches().isEmpty();
            if (!needsHistory || change.base().version() >= table.log().latest().entry().oldestVersion()) {
                throw e;
            }
            refused = true;
            throw new MetastoreException.Conflict("Snapshot %s, which this statement read, has expired", change.base().version());
        }
    }

    private Progress begin(Snapshot current)
    {
        SchemaChecks.checkFiles(change.added().files(), definition());
        checkNew(current);
        Map<String, DataFile> read = change.base().findFiles(change.touched());
        Sets.difference(change.touched(), read.keySet()).forEach(name -> {
            throw new MetastoreException.Invalid("File %s is not in snapshot %s", name, change.base().version());
        });
        change.checkConflicts(table, current);
        directory.checkPresent(change.added().files());

        List<DataFile> kept = change.added().files().stream().flatMap(file -> change.apply(file, directory, written::add).stream()).toList();
        List<Deletion> deletions = read.values().stream().map(file -> change.deletionFrom(file).orElseThrow()).toList();
        if (!change.operation().changesRows() && removedTotals(deletions).rowCount() != FileTotals.of(kept).rowCount()) {
            throw new MetastoreException.Invalid("An %s cannot replace %s rows by %s", change.operation(), removedTotals(deletions).rowCount(), FileTotals.of(kept).rowCount());
        }
        return new Progress(new PendingDeletions(table, change.base(), deletions, change.matcher(), change.purpose()), change.base(), kept);
    }

    /// Adding a live file again would double its rows. Names sort by age, so this seldom reads a manifest.
    private void checkNew(Snapshot current)
    {
        current.findFiles(Lists.transform(change.added().files(), DataFile::name)).keySet().forEach(name -> {
            throw new MetastoreException.Invalid("File %s is not new", name);
        });
    }

    private boolean mayHaveToReadRows(Snapshot checked, Snapshot current)
    {
        return (change.matcher().isPresent() && change.readsBase() && current.removalVersion() > checked.version())
                || (!change.searches().isEmpty() && current.dataCommit().version() > checked.version());
    }

    private Progress catchUp(Progress state, Snapshot later)
    {
        state.deletions.followTo(later);
        change.checkSearches(table, state.checked, later);
        List<FileRows> deletedByOthers = state.deletions.takeDeletedByOthers();
        if (!deletedByOthers.isEmpty()) {
            state.added = deleteCopies(deletedByOthers, state.added);
            state.addedManifests = null;
        }
        state.checked = later;
        return state;
    }

    /// Deletes from a rewrite's new files the rows that have been deleted from its old ones since it read them.
    private List<DataFile> deleteCopies(List<FileRows> originals, List<DataFile> files)
    {
        List<FileRows> copies = change.matcher().orElseThrow().find(definition(), originals, Lists.transform(files, file -> FileRows.live(file, directory)));
        if (FileRows.count(copies) != FileRows.count(originals)) {
            throw new MetastoreException.Conflict("Rows were deleted while they were being rewritten, and their copies cannot be found");
        }
        Map<DataFile, FileRows> byFile = Maps.uniqueIndex(copies, FileRows::file);
        return files.stream().flatMap(file -> byFile.containsKey(file) ? Deletion.of(byFile.get(file)).apply(directory, written::add).stream() : Stream.of(file)).toList();
    }

    private Optional<DataFile> remainsOf(Deletion deletion)
    {
        return remains.computeIfAbsent(deletion, _ -> deletion.apply(directory, written::add));
    }

    private FileTotals removedTotals(Collection<Deletion> deletions)
    {
        FileTotals totals = FileTotals.ZERO;
        for (Deletion deletion : deletions) {
            DataFile file = deletion.file();
            totals = totals.plus(remainsOf(deletion).map(left -> new FileTotals(0, file.liveRowCount() - left.liveRowCount(), 0, 0, 0)).orElseGet(() -> FileTotals.of(List.of(file))));
        }
        return totals;
    }

    /// Writes the deletion vectors and manifests that no earlier attempt has.
    private void writeFiles(Progress state)
    {
        state.deletions.current().forEach(this::remainsOf);
        if (state.addedManifests == null) {
            state.addedManifests = new ManifestWriter(directory, definition(), written::add).cluster(state.added);
        }
    }

    private Draft draft(SnapshotWriter writer, Snapshot current, Progress state)
    {
        FileBatch added = new FileBatch(state.added, change.added().sketches());
        FileTotals removed = change.removesAll() ? current.totals() : removedTotals(state.deletions.current());
        Map<String, String> noted = new HashMap<>(change.summary());
        if (change.removesAll() && change.operation() != Operation.OVERWRITE && change.replacement().isEmpty()) {
            noted.put(Commit.TRUNCATED, "1");
        }
        Map<String, String> summary = SnapshotWriter.summarize(noted, FileTotals.of(added.files()), removed);
        if (change.operation().changesRows() && !change.removesRows() && change.analyzed().files().isEmpty() && written.isEmpty() && writer.canInline(added)) {
            return writer.append(change.operation(), summary, added);
        }

        List<Manifest> manifests = new ArrayList<>();
        List<Sketches> sketches = new ArrayList<>(List.of(change.added().sketches()));
        if (!change.removesAll()) {
            Map<String, DataFile> analyzed = Maps.uniqueIndex(change.analyzed().files(), DataFile::name);
            Map<String, Deletion> deletions = Maps.uniqueIndex(state.deletions.current(), deletion -> deletion.file().name());
            manifests.addAll(current.editManifests(Sets.union(deletions.keySet(), analyzed.keySet()), file -> edit(file, deletions.get(file.name()), analyzed.get(file.name()))));
            sketches.add(change.analyzed().sketches());
            // The old sketches also count deleted values, so they go once no file depends on them
            long freshlySketched = Sets.difference(current.findFiles(Maps.filterValues(analyzed, DataFile::sketched).keySet()).keySet(), deletions.keySet()).size();
            if (freshlySketched < current.totals().fileCount() - removed.fileCount()) {
                sketches.addAll(current.sketches());
            }
        }
        manifests.addAll(requireNonNull(state.addedManifests));
        SnapshotWriter.Effect effect = change.removesRows() ? SnapshotWriter.Effect.REMOVES_ROWS : SnapshotWriter.Effect.KEEPS_ROWS;
        return writer.checkpoint(
                change.operation(),
                summary,
                change.replacement().orElse(current.definition()),
                manifests,
                sketches,
                change.replacement().isPresent() ? SnapshotWriter.Effect.REPLACES_TABLE : effect);
    }

    private Optional<DataFile> edit(DataFile file, @Nullable Deletion deletion, @Nullable DataFile analyzed)
    {
        Optional<DataFile> left = deletion == null ? Optional.of(file) : remainsOf(deletion);
        DataFile measured = requireNonNullElse(analyzed, file);
        return left.map(kept -> measured.with(file.sketched() || measured.sketched(), kept.deletionVector()));
    }

    private TableDefinition definition()
    {
        return change.replacement().orElse(change.base().definition());
    }

    private List<String> newFiles()
    {
        return Stream.concat(change.added().files().stream().map(DataFile::name), written.stream()).toList();
    }
}
