package io.qfc.metastore.table;

import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.DeletionVector;
import io.qfc.metastore.manifest.TableDirectory;
import org.roaringbitmap.RoaringBitmap;

import java.util.Optional;
import java.util.function.Consumer;

/// Rows that a change deletes from one file.
///
/// @param positions empty for all the rows that are live in `file`
record Deletion(DataFile file, Optional<RoaringBitmap> positions)
{
    static Deletion of(FileRows rows)
    {
        return new Deletion(rows.file(), Optional.of(rows.positions()));
    }

    /// Leaves out the positions that were deleted before.
    FileRows rows(TableDirectory directory)
    {
        FileRows live = FileRows.live(file, directory);
        positions.ifPresent(live.positions()::and);
        return live;
    }

    /// What is left of the file, if any row is.
    ///
    /// @param written is told the name of the file's new deletion vector, if it gets one
    Optional<DataFile> apply(TableDirectory directory, Consumer<String> written)
    {
        if (positions.isEmpty()) {
            return Optional.empty();
        }
        long last = Integer.toUnsignedLong(positions.orElseThrow().last());
        if (last >= file.rowCount()) {
            throw new MetastoreException.Invalid("File %s has no row %s", file.name(), last);
        }
        RoaringBitmap deleted = file.deletionVector().map(directory::readDeletedRows).orElseGet(RoaringBitmap::new);
        deleted.or(positions.orElseThrow());
        if (deleted.getLongCardinality() == file.rowCount()) {
            return Optional.empty();
        }
        DeletionVector vector = directory.writeDeletedRows(deleted);
        written.accept(vector.name());
        return Optional.of(file.with(file.sketched(), Optional.of(vector)));
    }
}
