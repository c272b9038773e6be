package io.qfc.plugin.read;

import io.qfc.format.array.RecordBatch;
import io.qfc.format.compute.sort.RowOrder;
import io.qfc.format.compute.sort.TopN;
import io.qfc.format.scan.RangeScan;

import java.util.Optional;

/// Keeps the first rows of an order, and hands them out in that order once all have been seen.
public final class FirstRows
{
    private final TopN best;
    private int returned;

    public FirstRows(RowOrder order, int limit)
    {
        this.best = new TopN(order, limit);
    }

    public void add(RecordBatch rows)
    {
        best.add(rows);
    }

    /// After the last [#add], the next batch; empty when there are no more.
    public Optional<RecordBatch> next()
    {
        return best.result().filter(rows -> returned < rows.rowCount()).map(rows -> {
            long bytesPerRow = rows.retainedBytes() / rows.rowCount() + 1;
            RecordBatch next = rows.slice(returned, Math.min(Math.clamp(RangeScan.BATCH_BYTES / bytesPerRow, 1, RangeScan.BATCH_ROWS), rows.rowCount() - returned));
            returned += next.rowCount();
            return next;
        });
    }

    public long retainedBytes()
    {
        return best.retainedBytes();
    }
}
