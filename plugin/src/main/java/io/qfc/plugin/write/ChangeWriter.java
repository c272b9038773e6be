package io.qfc.plugin.write;

import com.google.common.collect.Lists;
import io.airlift.slice.Slice;
import io.qfc.format.array.RecordBatch;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.TableDirectory;
import io.trino.spi.TrinoException;
import io.trino.spi.block.Block;
import io.trino.spi.block.RowBlock;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static io.trino.spi.StandardErrorCode.TRANSACTION_ALREADY_ABORTED;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.lang.Math.toIntExact;

/// What one merge sink has done so far: the new rows that it writes to files, and the positions of deleted ones.
/// Any thread may abort it.
final class ChangeWriter
{
    private final TableDirectory directory;
    private final Supplier<BatchWriter> writers;
    private final List<FileBatch> written = new ArrayList<>();
    private final Map<Slice, RoaringBitmap> deletions = new HashMap<>();

    /// Null once finished or aborted.
    private @Nullable BatchWriter writer;
    private long flushedBytes;
    private volatile long retainedBytes;

    ChangeWriter(TableDirectory directory, Supplier<BatchWriter> writers)
    {
        this.directory = directory;
        this.writers = writers;
        this.writer = writers.get();
    }

    synchronized void insert(RecordBatch rows)
            throws IOException
    {
        writer().write(rows);
        retainedBytes = writer().retainedBytes();
    }

    synchronized void delete(Block rowIds)
    {
        List<Block> fields = RowBlock.getRowFieldsFromBlock(rowIds);
        Block files = fields.get(0);
        Block positions = fields.get(1);
        int row = 0;
        while (row < rowIds.getPositionCount()) {
            Slice file = VARCHAR.getSlice(files, row);
            RoaringBitmap deleted = deletions.computeIfAbsent(file.copy(), _ -> new RoaringBitmap());
            do {
                deleted.add(toIntExact(BIGINT.getLong(positions, row)));
                row++;
            }
            while (row < rowIds.getPositionCount() && file.equals(VARCHAR.getSlice(files, row)));
        }
    }

    /// Frees the memory of the new rows by finishing their files. Further rows start others.
    synchronized void flush()
            throws IOException
    {
        finishFiles();
        writer = writers.get();
    }

    /// Gives the result to `sender`. Once that has returned, the files are the coordinator's.
    synchronized List<Slice> finish(Function<SinkResult, List<Slice>> sender)
            throws IOException
    {
        finishFiles();
        Map<String, RoaringBitmap> deleted = deletions.entrySet().stream()
                .collect(toImmutableMap(entry -> entry.getKey().toStringUtf8(), Map.Entry::getValue));
        List<Slice> fragments = sender.apply(new SinkResult(FileBatch.merge(written), deleted));
        writer = null;
        return fragments;
    }

    /// Deletes all that was written, unless it has been finished.
    synchronized void abort()
    {
        if (writer != null) {
            writer.abort();
            writer = null;
            retainedBytes = 0;
            written.forEach(batch -> directory.discard(Lists.transform(batch.files(), DataFile::name)));
        }
    }

    synchronized long writtenBytes()
    {
        return flushedBytes + (writer == null ? 0 : writer.writtenBytes());
    }

    long retainedBytes()
    {
        return retainedBytes;
    }

    private void finishFiles()
            throws IOException
    {
        written.add(writer().finish());
        flushedBytes += writer().writtenBytes();
        retainedBytes = 0;
    }

    private BatchWriter writer()
    {
        if (writer == null) {
            throw new TrinoException(TRANSACTION_ALREADY_ABORTED, "The statement has ended");
        }
        return writer;
    }
}
