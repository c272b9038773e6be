package io.qfc.plugin.write;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.RowMask;
import io.qfc.format.compute.sort.RowOrder;
import io.qfc.format.compute.sort.SortBuffer;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.Partition;
import io.qfc.plugin.write.partitioning.Partitioner;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Writes a partitioned table that has no sort order, within one budget of memory and of open files.
///
/// Rows are gathered in rounds. A partition with a good share of a round gets an open file, while there
/// is room; the rows of all others wait in a [SortingWriter], where a partition costs nothing. A file
/// that is closed to make room is not opened again, so no order of rows can lead to many small files.
final class PartitioningWriter
        implements BatchWriter
{
    private final Partitioner partitioner;
    private final SortingWriter waiting;
    private final PartitionFiles files;
    private final SortBuffer round;
    private final long memoryBytes;
    private final long roundBytes;
    private final int maxOpenPartitions;
    private final Set<Partition> retired = new HashSet<>();
    private final Set<Partition> writtenSinceIdleCheck = new HashSet<>();

    /// @param waiting takes at most half of `memoryBytes`
    PartitioningWriter(WriteTarget target, Partitioner partitioner, SortingWriter waiting, long memoryBytes, int maxOpenPartitions)
    {
        this.partitioner = partitioner;
        this.waiting = waiting;
        this.files = new PartitionFiles(target);
        this.round = new SortBuffer(RowOrder.of(partitioner.keys()));
        this.memoryBytes = memoryBytes;
        this.roundBytes = Math.min(memoryBytes / 8, SortBuffer.MAX_BYTES / 2);
        this.maxOpenPartitions = maxOpenPartitions;
    }

    @Override
    public void write(RecordBatch batch)
            throws IOException
    {
        SortBuffer.split(partitioner.addKeys(batch), roundBytes, keyed -> {
            round.add(keyed);
            if (round.retainedBytes() >= roundBytes) {
                finishRound(true);
            }
        });
    }

    private void finishRound(boolean mayOpen)
            throws IOException
    {
        List<RecordBatch> batches = new ArrayList<>();
        round.drain(batches::add);
        Multiset<Partition> shares = HashMultiset.create();
        batches.forEach(batch -> partitioner.runs(batch).forEach(run -> shares.add(run.partition(), run.length())));
        long goodShare = shares.size() / (2L * maxOpenPartitions);

        for (RecordBatch batch : batches) {
            RowMask others = RowMask.all(batch.rowCount());
            for (Partitioner.Run run : partitioner.runs(batch)) {
                Partition partition = run.partition();
                if (files.isOpen(partition) || (mayOpen && shares.count(partition) >= goodShare && !retired.contains(partition) && makeRoom(shares))) {
                    files.write(partition, partitioner.rowsOf(batch, run));
                    writtenSinceIdleCheck.add(partition);
                    Bitmaps.clearRange(others.words(), run.from(), run.length());
                }
            }
            waiting.writeKeyed(batch.take(others.toRows()));
        }
        // One file stays open whatever it takes, as it would without partitions
        while (isFull() && files.openPartitions().size() > 1) {
            retire(files.largest());
        }
    }

    /// Whether another file may be opened, if need be in place of one that this round has no rows for.
    private boolean makeRoom(Multiset<Partition> inRound)
            throws IOException
    {
        for (Partition partition : files.openPartitions()) {
            if (!hasRoom() && !inRound.contains(partition)) {
                retire(partition);
            }
        }
        return hasRoom();
    }

    /// Open files grow, so they start in half the memory.
    private boolean hasRoom()
    {
        return files.openPartitions().size() < maxOpenPartitions && files.retainedBytes() < memoryBytes / 2 && !isFull();
    }

    private boolean isFull()
    {
        return files.retainedBytes() + waiting.retainedBytes() + roundBytes > memoryBytes;
    }

    private void retire(Partition partition)
            throws IOException
    {
        files.close(partition);
        retired.add(partition);
    }

    @Override
    public void closeIdle()
            throws IOException
    {
        for (Partition partition : files.openPartitions()) {
            if (!writtenSinceIdleCheck.contains(partition)) {
                retire(partition);
            }
        }
        writtenSinceIdleCheck.clear();
    }

    @Override
    public FileBatch finish()
            throws IOException
    {
        finishRound(false);
        return FileBatch.merge(List.of(files.finish(), waiting.finish()));
    }

    @Override
    public void abort()
    {
        files.abort();
        waiting.abort();
    }

    @Override
    public long writtenBytes()
    {
        return files.writtenBytes() + waiting.writtenBytes();
    }

    @Override
    public long retainedBytes()
    {
        return round.retainedBytes() + files.retainedBytes() + waiting.retainedBytes();
    }
}
