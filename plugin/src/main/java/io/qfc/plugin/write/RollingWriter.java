package io.qfc.plugin.write;

import com.google.common.collect.Lists;
import io.qfc.format.array.RecordBatch;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.Partition;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.List;

/// Writes the rows of one partition in the order given, and starts a new file whenever one is large enough.
/// Between files it holds nothing but their descriptions.
final class RollingWriter
        implements BatchWriter
{
    private final WriteTarget target;
    private final Partition partition;

    private FileBatch finished = FileBatch.EMPTY;
    private long finishedBytes;
    private @Nullable DataFileWriter current;

    RollingWriter(WriteTarget target, Partition partition)
    {
        this.target = target;
        this.partition = partition;
    }

    @Override
    public void write(RecordBatch batch)
            throws IOException
    {
        if (batch.rowCount() == 0) {
            return;
        }
        if (current == null) {
            current = DataFileWriter.open(target);
        }
        current.write(batch);
        if (current.estimatedBytes() >= target.maxFileBytes() || current.isNearlyFull()) {
            finishFile();
        }
    }

    /// Ends the open file, if there is one. Further rows start another.
    private void finishFile()
            throws IOException
    {
        if (current != null) {
            FileBatch file = current.finish(partition);
            current = null;
            finished = FileBatch.merge(List.of(finished, file));
            finishedBytes += file.files().getFirst().sizeBytes();
        }
    }

    @Override
    public FileBatch finish()
            throws IOException
    {
        finishFile();
        return finished;
    }

    @Override
    public void abort()
    {
        if (current != null) {
            current.abort();
            current = null;
        }
        target.directory().discard(Lists.transform(finished.files(), DataFile::name));
        finished = FileBatch.EMPTY;
    }

    @Override
    public long writtenBytes()
    {
        return finishedBytes + (current == null ? 0 : current.writtenBytes());
    }

    @Override
    public long retainedBytes()
    {
        return current == null ? 0 : current.retainedBytes();
    }
}
