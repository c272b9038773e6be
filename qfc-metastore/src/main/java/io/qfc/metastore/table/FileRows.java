package io.qfc.metastore.table;

import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.TableDirectory;
import org.roaringbitmap.RoaringBitmap;

import java.util.Collection;

/// Some rows of a data file, by their positions in it.
public record FileRows(DataFile file, RoaringBitmap positions)
{
    /// The file's rows that have not been deleted.
    public static FileRows live(DataFile file, TableDirectory directory)
    {
        RoaringBitmap positions = RoaringBitmap.bitmapOfRange(0, file.rowCount());
        file.deletionVector().map(directory::readDeletedRows).ifPresent(positions::andNot);
        return new FileRows(file, positions);
    }

    public static long count(Collection<FileRows> rows)
    {
        return rows.stream().mapToLong(part -> part.positions().getLongCardinality()).sum();
    }
}
