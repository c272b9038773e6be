package io.qfc.metastore.table;

import com.google.common.collect.Sets;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import org.roaringbitmap.RoaringBitmap;

import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// What a [Transaction] has gathered, and the rules for when a later snapshot can take it.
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
    /// The files whose rows were read in order to be changed.
    Set<String> touched()
    {
        return Sets.union(removed, deletedRows.keySet());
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
