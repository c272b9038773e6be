package io.qfc.plugin.write;

import io.qfc.format.array.RecordBatch;
import io.qfc.metastore.manifest.FileBatch;

import java.io.IOException;

/// Takes the rows of one writer task and makes data files of them. Writers wrap one another. Used by one thread at a time.
public interface BatchWriter
{
    /// The batch has the table's columns, in order. The writer may keep its arrays.
    void write(RecordBatch batch)
            throws IOException;

    /// Closes every file, durably.
    FileBatch finish()
            throws IOException;

    /// Frees everything and deletes every file written, finished or not. It may follow any failure, and never throws.
    void abort();

    long writtenBytes();

    long retainedBytes();

    /// Finishes the files that have had no rows since the last call, to free their memory.
    default void closeIdle()
            throws IOException
    {}
}
