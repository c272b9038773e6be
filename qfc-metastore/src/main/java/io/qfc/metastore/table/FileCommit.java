package io.qfc.metastore.table;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.log.Draft;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.DeletionVector;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.FileTotals;
import io.qfc.metastore.manifest.InlineManifest;
import io.qfc.metastore.manifest.Manifest;
import io.qfc.metastore.manifest.ManifestWriter;
import io.qfc.metastore.manifest.Sketches;
import io.qfc.metastore.manifest.TableDirectory;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;

/// Commits one [FileChange]. What does not depend on the latest snapshot is written once, and serves every attempt.
final class FileCommit
{
    private final Table table;
    private final TableDirectory directory;
    private final FileChange change;
    /// The deletion vectors and manifests written for all attempts.
    private final List<String> written = new ArrayList<>();
    private @Nullable Prepared prepared;
    private boolean refused;

    /// @param read the touched files as the base has them
    /// @param vectors the new deletion vectors of those that stay
    /// @param added what the change leaves of its own files
    private record Prepared(Map<String, DataFile> read, Map<String, DeletionVector> vectors, FileTotals removed, FileBatch added, List<Manifest> addedManifests) {}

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
            return table.commit(operationId, change.base().version(), this::propose);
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
        try {
            if (prepared == null) {
                prepared = prepare(current);
            }
            else {
                change.checkConflicts(table, current, prepared.read());
            }
            writer.checkFence(newFiles());
            return Optional.of(draft(writer, current, prepared));
        }
        catch (MetastoreException.Conflict e) {
            refused = true;
            throw e;
        }
        catch (MetastoreException.Unreadable e) {
            if (!change.readsBase() || change.base().version() >= writer.head().entry().oldestVersion()) {
                throw e;
            }
            throw new MetastoreException.Conflict("Snapshot %s, which this statement read, has expired", change.base().version());
        }
    }

    private Prepared prepare(Snapshot current)
    {
        TableDefinition definition = change.replacement().orElse(change.base().definition());
        SchemaChecks.checkFiles(change.added().files(), definition);
        checkNew(current);
        Map<String, DataFile> read = change.base().findFiles(change.touched());
        Sets.difference(change.touched(), read.keySet()).forEach(name -> {
            throw new MetastoreException.Invalid("File %s is not in snapshot %s", name, change.base().version());
        });
        change.checkConflicts(table, current, read);
        directory.checkPresent(change.added().files());

        Map<String, DeletionVector> vectors = new HashMap<>();
        FileTotals removed = FileTotals.ZERO;
        for (DataFile file : read.values()) {
            Optional<DeletionVector> vector = change.apply(file, directory, written::add).flatMap(DataFile::deletionVector);
            vector.ifPresent(present -> vectors.put(file.name(), present));
            removed = removed.plus(vector.map(present -> new FileTotals(0, present.cardinality() - file.deletedRowCount(), 0, 0, 0)).orElseGet(() -> FileTotals.of(List.of(file))));
        }
        List<DataFile> kept = change.added().files().stream().flatMap(file -> change.apply(file, directory, written::add).stream()).toList();
        FileBatch added = new FileBatch(kept, change.added().sketches());
        if (!change.operation().changesRows() && removed.rowCount() != added.rowCount()) {
            throw new MetastoreException.Invalid("An %s cannot replace %s rows by %s", change.operation(), removed.rowCount(), added.rowCount());
        }
        return new Prepared(read, vectors, removed, added, new ManifestWriter(directory, definition, written::add).cluster(kept));
    }

    /// Adding a live file again would double its rows. Names sort by age, so this seldom reads a manifest.
    private void checkNew(Snapshot current)
    {
        current.findFiles(Lists.transform(change.added().files(), DataFile::name)).keySet().forEach(name -> {
            throw new MetastoreException.Invalid("File %s is not new", name);
        });
    }

    private Draft draft(SnapshotWriter writer, Snapshot current, Prepared prepared)
    {
        FileTotals removed = change.removesAll() ? current.totals() : prepared.removed();
        Map<String, String> summary = SnapshotWriter.summarize(change.summary(), FileTotals.of(prepared.added().files()), removed);
        if (change.operation().changesRows() && !change.removesRows() && change.analyzed().files().isEmpty() && written.isEmpty() && writer.canInline(prepared.added())) {
            return writer.append(change.operation(), summary, prepared.added());
        }

        Map<String, DataFile> analyzed = Maps.uniqueIndex(change.analyzed().files(), DataFile::name);
        List<Manifest> manifests = new ArrayList<>();
        List<Sketches> sketches = new ArrayList<>(List.of(change.added().sketches()));
        if (!change.removesAll()) {
            NavigableSet<String> edited = new TreeSet<>(Sets.union(change.touched(), analyzed.keySet()));
            current.manifests().forEach(manifest -> manifests.add(edit(manifest, current.definition(), edited, prepared, analyzed)));
            sketches.add(change.analyzed().sketches());
            // The old sketches also count deleted values, so they go once no file depends on them
            long freshlySketched = Sets.difference(current.findFiles(Maps.filterValues(analyzed, DataFile::sketched).keySet()).keySet(), change.touched()).size();
            if (freshlySketched < current.totals().fileCount() - removed.fileCount()) {
                sketches.addAll(current.sketches());
            }
        }
        manifests.addAll(prepared.addedManifests());
        SnapshotWriter.Effect effect = change.removesRows() ? SnapshotWriter.Effect.REMOVES_ROWS : SnapshotWriter.Effect.KEEPS_ROWS;
        return writer.checkpoint(
                change.operation(),
                summary,
                change.replacement().orElse(current.definition()),
                manifests,
                sketches,
                change.replacement().isPresent() ? SnapshotWriter.Effect.REPLACES_TABLE : effect);
    }

    private static Manifest edit(Manifest manifest, TableDefinition definition, NavigableSet<String> edited, Prepared prepared, Map<String, DataFile> analyzed)
    {
        if (!manifest.mayHoldAny(edited) || manifest.files().stream().noneMatch(file -> edited.contains(file.name()))) {
            return manifest;
        }
        List<DataFile> files = new ArrayList<>();
        for (DataFile file : manifest.files()) {
            DataFile measured = analyzed.getOrDefault(file.name(), file);
            Optional<DeletionVector> vector = Optional.ofNullable(prepared.vectors().get(file.name()));
            if (vector.isPresent() || !prepared.read().containsKey(file.name())) {
                files.add(measured.with(file.sketched() || measured.sketched(), vector.or(file::deletionVector)));
            }
        }
        return new InlineManifest(definition, files);
    }

    private List<String> newFiles()
    {
        return Stream.concat(change.added().files().stream().map(DataFile::name), written.stream()).toList();
    }
}
