package io.qfc.plugin.write;

import com.google.common.collect.Lists;
import io.qfc.format.array.RecordBatch;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.Partition;
import io.qfc.metastore.manifest.Sketches;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import static java.util.Objects.requireNonNull;

/// The files of one write to a sorted or partitioned table: a writer for each partition that is open, and the descriptions of finished files.
final class PartitionFiles
{
    private final WriteTarget target;
    private final Map<Partition, RollingWriter> open = new HashMap<>();
    private final List<DataFile> finished = new ArrayList<>();
    private Sketches sketches = Sketches.NONE;
    private long finishedBytes;

    PartitionFiles(WriteTarget target)
    {
        this.target = target;
    }

    /// Opens the partition if need be.
    void write(Partition partition, RecordBatch rows)
            throws IOException
    {
        open.computeIfAbsent(partition, _ -> new RollingWriter(target, partition)).write(rows);
    }

    List<Partition> openPartitions()
    {
        return List.copyOf(open.keySet());
    }

    boolean isOpen(Partition partition)
    {
        return open.containsKey(partition);
    }

    /// The open partition that holds the most memory.
    Partition largest()
    {
        return Collections.max(open.entrySet(), Comparator.comparingLong(entry -> entry.getValue().retainedBytes())).getKey();
    }

    void close(Partition partition)
            throws IOException
    {
        RollingWriter writer = requireNonNull(open.get(partition));
        FileBatch files = writer.finish();
        open.remove(partition);
        finished.addAll(files.files());
        sketches = Sketches.union(List.of(sketches, files.sketches()));
        finishedBytes += writer.writtenBytes();
    }

    void closeAll()
            throws IOException
    {
        for (Partition partition : openPartitions()) {
            close(partition);
        }
    }

    FileBatch finish()
            throws IOException
    {
        closeAll();
        return new FileBatch(finished, sketches);
    }

    void abort()
    {
        open.values().forEach(RollingWriter::abort);
        open.clear();
        target.directory().discard(Lists.transform(finished, DataFile::name));
        finished.clear();
    }

    long writtenBytes()
    {
        return finishedBytes + open.values().stream().mapToLong(RollingWriter::writtenBytes).sum();
    }

    long retainedBytes()
    {
        return open.values().stream().mapToLong(RollingWriter::retainedBytes).sum();
    }
}
