package io.qfc.plugin.write;

import io.airlift.log.Logger;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.compute.sort.ExternalSort;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.plugin.write.partitioning.Partitioner;

import java.io.IOException;

/// Sorts rows by partition, and within it by any further keys, and then writes one partition after another.
/// However many partitions there are, one file is open at a time.
final class SortingWriter
        implements BatchWriter
{
    private static final Logger log = Logger.get(SortingWriter.class);

    private final Partitioner partitioner;
    private final ExternalSort sort;
    private final long maxSpillBytes;
    private final PartitionFiles files;

    /// @param sort of keyed batches, by the partitioner's keys first
    SortingWriter(WriteTarget target, Partitioner partitioner, ExternalSort sort, long maxSpillBytes)
    {
        this.partitioner = partitioner;
        this.sort = sort;
        this.maxSpillBytes = maxSpillBytes;
        this.files = new PartitionFiles(target);
    }

    @Override
    public void write(RecordBatch batch)
            throws IOException
    {
        writeKeyed(partitioner.addKeys(batch));
    }

    void writeKeyed(RecordBatch keyed)
            throws IOException
    {
        sort.add(keyed);
        if (sort.spilledBytes() >= maxSpillBytes) {
            drain();
        }
    }

    private void drain()
            throws IOException
    {
        sort.drain(sorted -> {
            for (Partitioner.Run run : partitioner.runs(sorted)) {
                if (!files.isOpen(run.partition())) {
                    files.closeAll();
                }
                files.write(run.partition(), partitioner.rowsOf(sorted, run));
            }
        });
        files.closeAll();
    }

    @Override
    public FileBatch finish()
            throws IOException
    {
        drain();
        return files.finish();
    }

    @Override
    public void abort()
    {
        files.abort();
        try {
            sort.close();
        }
        catch (IOException e) {
            log.warn(e, "Cannot close the temporary file of a sort");
        }
    }

    @Override
    public long writtenBytes()
    {
        return files.writtenBytes();
    }

    @Override
    public long retainedBytes()
    {
        return sort.retainedBytes() + files.retainedBytes();
    }
}
