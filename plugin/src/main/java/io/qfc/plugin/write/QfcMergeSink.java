package io.qfc.plugin.write;

import io.airlift.slice.Slice;
import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trino.spi.block.RowBlock;
import io.trino.spi.connector.ConnectorMergeSink;
import io.trino.spi.connector.MergePage;
import org.roaringbitmap.RoaringBitmap;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.lang.Math.toIntExact;
import static java.util.concurrent.CompletableFuture.completedFuture;

/// Writes new rows to files and gathers the positions of deleted ones. Its one fragment is a [MergeResult].
/// The coordinator unites the positions, so rows of one file may reach any number of sinks.
final class QfcMergeSink
        implements ConnectorMergeSink
{
    private final QfcPageSink insertions;
    private final int columnCount;
    private final Map<Slice, RoaringBitmap> deletions = new HashMap<>();

    QfcMergeSink(QfcPageSink insertions, int columnCount)
    {
        this.insertions = insertions;
        this.columnCount = columnCount;
    }

    @Override
    public void storeMergedRows(Page page)
    {
        MergePage changes = MergePage.createDeleteAndInsertPages(page, columnCount);
        changes.getInsertionsPage().ifPresent(insertions::appendPage);
        changes.getDeletionsPage().ifPresent(deleted -> delete(deleted.getBlock(columnCount)));
    }

    private void delete(Block rowIds)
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

    @Override
    public CompletableFuture<Collection<Slice>> finish()
    {
        Map<String, RoaringBitmap> byName = deletions.entrySet().stream().collect(toImmutableMap(entry -> entry.getKey().toStringUtf8(), Map.Entry::getValue));
        return completedFuture(List.of(new MergeResult(insertions.finishFiles(), byName).toBytes()));
    }

    @Override
    public void abort()
    {
        insertions.abort();
    }

    @Override
    public long getCompletedBytes()
    {
        return insertions.getCompletedBytes();
    }
}
