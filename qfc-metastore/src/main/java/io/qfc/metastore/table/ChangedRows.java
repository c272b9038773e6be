package io.qfc.metastore.table;

import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.DeletionVector;
import io.qfc.metastore.manifest.TableDirectory;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static java.util.stream.Collectors.toMap;

/// Rows of one file that a commit has inserted or deleted: those that are live in `file` and, if there is one, listed in `within`.
/// They are described without reading a deletion vector, so that a worker can do that.
public record ChangedRows(boolean inserted, DataFile file, Optional<DeletionVector> within)
{
    /// What differs between a snapshot and its parent. Only the manifests in which they differ are read.
    static List<ChangedRows> between(Snapshot before, Snapshot after)
    {
        Map<String, DataFile> earlier = before.filesOutside(after).collect(toMap(DataFile::name, file -> file, (first, _) -> first, LinkedHashMap::new));
        // A deletion vector only grows, unless a commit is undone.
        boolean mayRestore = !after.commit().isDeleteOrUpdate();
        List<ChangedRows> changes = new ArrayList<>();
        after.filesOutside(before).forEach(now -> {
            DataFile was = earlier.remove(now.name());
            if (was == null) {
                changes.add(new ChangedRows(true, now, Optional.empty()));
            }
            else if (!was.deletionVector().equals(now.deletionVector())) {
                now.deletionVector().ifPresent(vector -> changes.add(new ChangedRows(false, was, Optional.of(vector))));
                was.deletionVector().filter(_ -> mayRestore).ifPresent(vector -> changes.add(new ChangedRows(true, now, Optional.of(vector))));
            }
        });
        earlier.values().forEach(removed -> changes.add(new ChangedRows(false, removed, Optional.empty())));
        return changes;
    }

    FileRows read(TableDirectory directory)
    {
        FileRows rows = FileRows.live(file, directory);
        within.map(directory::readDeletedRows).ifPresent(rows.positions()::and);
        return rows;
    }
}
