package io.qfc.metastore.manifest;

import io.airlift.slice.Slice;
import io.qfc.metastore.codec.Frames;
import io.qfc.metastore.error.MetastoreException;

/// Refers to a temporary file in which a writer tells the process that will commit what it has written. The reader deletes
/// the file. One that is never read is an orphan, which the removal of orphan files deletes.
///
/// @param name relative to the table's directory
public record WriteResultFile(String name, int checksum)
{
    private static final String MAGIC = "QFR1";

    public WriteResultFile
    {
        FileKind.WRITE_RESULT.checkName(name);
    }

    public static WriteResultFile write(TableDirectory directory, Slice content)
    {
        Slice bytes = Frames.frame(MAGIC, content);
        String name = FileKind.WRITE_RESULT.newName(directory.warehouse().clock());
        directory.warehouse().write(directory.path(name), bytes);
        return new WriteResultFile(name, Frames.checksumOf(bytes));
    }

    public Slice read(TableDirectory directory)
    {
        String path = directory.path(name);
        Slice bytes = directory.warehouse().find(path)
                .orElseThrow(() -> new MetastoreException.Conflict("File %s was deleted before it could be committed", directory.location(name)));
        return directory.warehouse().parse(path, () -> Frames.unframe(MAGIC, bytes, checksum));
    }
}
