package io.qfc.metastore.table;

import com.google.common.collect.Sets;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.DeletionVector;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.TableDirectory;
import org.roaringbitmap.RoaringBitmap;

import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/// What a [Transaction] has gathered, and the rules for when a later snapshot can take it.
///
/// @param removed files of the base, or some of those in `added`
/// @param deletedRows of files of either kind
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

    /// What this change leaves of a file, if any row is left.
    ///
    /// @param written is told the name of the file's new deletion vector, if it gets one
    Optional<DataFile> apply(DataFile file, TableDirectory directory, Consumer<String> written)
    {
        if (removed.contains(file.name())) {
            return Optional.empty();
        }
        RoaringBitmap positions = deletedRows.get(file.name());
        if (positions == null) {
            return Optional.of(file);
        }
        if (Integer.toUnsignedLong(positions.last()) >= file.rowCount()) {
            throw new MetastoreException.Invalid("File %s has no row %s", file.name(), Integer.toUnsignedLong(positions.last()));
        }
        RoaringBitmap deleted = file.deletionVector().map(directory::readDeletedRows).orElseGet(RoaringBitmap::new);
        deleted.or(positions);
        if (deleted.getLongCardinality() == file.rowCount()) {
            return Optional.empty();
        }
        DeletionVector vector = directory.writeDeletedRows(deleted);
        written.accept(vector.name());
        return Optional.of(file.with(file.sketched(), Optional.of(vector)));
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

    /// @param read the touched files as the base has them
    void checkConflicts(Table table, Snapshot current, Map<String, DataFile> read)
    {
        Conflicts.check(table, base, current, later -> findObstacle(later, read));
    }

    /// What the commits up to `later` have done that keeps it from taking this change.
    private Optional<String> findObstacle(Snapshot later, Map<String, DataFile> read)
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
        Map<String, DataFile> live = later.findFiles(read.keySet());
        for (DataFile file : read.values()) {
            DataFile now = live.get(file.name());
            if (now == null || !now.deletionVector().equals(file.deletionVector())) {
                return Optional.of("%s file %s, which this statement also changes".formatted(now == null ? "removed" : "deleted rows of", file.name()));
            }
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
}
