package io.qfc.metastore.table;

import com.google.common.collect.Sets;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.TableDirectory;
import org.roaringbitmap.RoaringBitmap;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/// What a [Transaction] has gathered, and the rules for when a later snapshot can take it.
///
/// @param removed files of the base, or some of those in `added`
/// @param deletedRows of files of either kind
/// @param yielding whether a rewrite gives way to another
record FileChange(
        Snapshot base,
        Operation operation,
        FileBatch added,
        FileBatch analyzed,
        Set<String> removed,
        Map<String, RoaringBitmap> deletedRows,
        boolean removesAll,
        Optional<TableDefinition> replacement,
        boolean exclusive,
        List<RowSearch> searches,
        Optional<RowMatcher> matcher,
        boolean yielding,
        Map<String, String> summary)
{
    /// The files of the base whose rows were read in order to be changed.
    Set<String> touched()
    {
        Set<String> touched = new HashSet<>(Sets.union(removed, deletedRows.keySet()));
        if (!touched.isEmpty()) {
            added.files().forEach(file -> touched.remove(file.name()));
        }
        return touched;
    }

    Optional<Deletion> deletionFrom(DataFile file)
    {
        if (removed.contains(file.name())) {
            return Optional.of(new Deletion(file, Optional.empty()));
        }
        return Optional.ofNullable(deletedRows.get(file.name())).map(positions -> new Deletion(file, Optional.of(positions)));
    }

    /// What this change leaves of a file, if any row is left.
    ///
    /// @param written is told the name of the file's new deletion vector, if it gets one
    Optional<DataFile> apply(DataFile file, TableDirectory directory, Consumer<String> written)
    {
        return deletionFrom(file).map(deletion -> deletion.apply(directory, written)).orElse(Optional.of(file));
    }

    PendingDeletions.Purpose purpose()
    {
        if (operation.changesRows()) {
            return PendingDeletions.Purpose.CHANGE;
        }
        return yielding ? PendingDeletions.Purpose.YIELDING_REWRITE : PendingDeletions.Purpose.REWRITE;
    }

    boolean readsBase()
    {
        return !touched().isEmpty();
    }

    boolean removesRows()
    {
        return removesAll || !touched().isEmpty();
    }

    boolean isEmpty()
    {
        return !removesRows() && added.files().isEmpty() && analyzed.files().isEmpty() && summary.isEmpty();
    }

    /// Checks what concerns the table as a whole.
    void checkConflicts(Table table, Snapshot current)
    {
        Conflicts.check(table, base, current, this::findObstacle);
    }

    /// What the commits up to `later` have done that keeps it from taking this change.
    private Optional<String> findObstacle(Snapshot later)
    {
        if (later.version() == base.version()) {
            return Optional.empty();
        }
        if (later.lineage().replacedVersion() != base.lineage().replacedVersion()) {
            return Optional.of("replaced the table");
        }
        if (!fitsColumns(later.definition())) {
            return Optional.of("changed the table's columns");
        }
        if (exclusive && later.dataCommit().version() != base.dataCommit().version()) {
            return Optional.of("changed the table's rows");
        }
        return Optional.empty();
    }

    private boolean fitsColumns(TableDefinition later)
    {
        if (readsBase() && !later.fileSchema().equals(base.definition().fileSchema())) {
            return false;
        }
        if (replacement.isPresent() && later.nextFieldId() != base.definition().nextFieldId()) {
            return false;
        }
        return SchemaChecks.findUnreadable(added.files(), replacement.orElse(later)).isEmpty();
    }

    /// Refuses this change if an UPDATE or a MERGE after `earlier` has added a row that it would have found. The rows of a plain
    /// INSERT do not count: that searched for nothing, so it is as if it had come after this change.
    void checkSearches(Table table, Snapshot earlier, Snapshot later)
    {
        if (searches.isEmpty() || later.dataCommit().version() <= earlier.version()) {
            return;
        }
        for (Commit commit : table.commitsBetween(earlier.version(), later.version())) {
            if (commit.is(Operation.UPDATE) && table.changesOf(commit).stream().anyMatch(this::mayHaveFound)) {
                throw Conflicts.causedBy(commit, "added rows that this statement may have searched for");
            }
        }
    }

    private boolean mayHaveFound(ChangedRows rows)
    {
        return rows.inserted() && searches.stream().anyMatch(search -> search.mayMatch(rows.file()));
    }
}
