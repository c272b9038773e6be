package io.qfc.metastore.table;

import com.google.common.collect.Sets;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.error.MetastoreException;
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
    void checkConflicts(Snapshot current, Map<String, DataFile> read)
    {
        if (current.version() == base.version()) {
            return;
        }
        checkDefinition(current);
        if (exclusive && current.dataCommit().version() != base.dataCommit().version()) {
            throw new MetastoreException.Conflict("A concurrent %s changed the table's rows", current.dataCommit().operation());
        }
        Map<String, DataFile> live = current.findFiles(read.keySet());
        read.forEach((name, file) -> {
            DataFile now = live.get(name);
            if (now == null || !now.deletionVector().equals(file.deletionVector())) {
                throw new MetastoreException.Conflict("A concurrent commit %s file %s, which this %s also changes", now == null ? "removed" : "deleted rows of", name, operation);
            }
        });
    }

    private void checkDefinition(Snapshot current)
    {
        if (current.lineage().replacedVersion() != base.lineage().replacedVersion()) {
            throw new MetastoreException.Conflict("The table was replaced by a concurrent commit");
        }
        if ((readsBase() && !current.definition().fileSchema().equals(base.definition().fileSchema()))
                || (replacement.isPresent() && current.definition().nextFieldId() != base.definition().nextFieldId())
                || SchemaChecks.findUnreadable(added.files(), replacement.orElse(current.definition())).isPresent()) {
            throw new MetastoreException.Conflict("A concurrent commit changed the table's columns");
        }
    }
}
