package io.qfc.format.compute.topn;

import com.google.common.collect.Lists;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.compute.sort.RowOrder;
import io.qfc.format.compute.sort.TopN;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.schema.FieldPath;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;

/// The sort keys of the top N rows that a query's searches on one node have found so far. A row that sorts after
/// the last of them cannot be in the result, so every search prunes by what any of them finds. It is thread-safe.
public final class SharedTopNThreshold
{
    /// Up to this limit it is cheap to sort the keys after every batch, which keeps the cutoff as tight as it can be.
    private static final int MAX_EAGER_LIMIT = 1024;

    private final RowOrder order;
    private final int limit;
    private final TopN keys;
    private final List<Integer> keyColumns;
    private volatile Cutoff cutoff = new Cutoff(Optional.empty(), RowPredicate.TRUE);

    /// @param lastRow the keys of the Nth row, or empty while fewer than N rows have been found
    /// @param predicate a condition that holds for every row that sorts before that one
    record Cutoff(Optional<RecordBatch> lastRow, RowPredicate predicate) {}

    /// @param order an order whose key `i` is column `i`
    public SharedTopNThreshold(RowOrder order, int limit)
    {
        this.keyColumns = IntStream.range(0, order.keys().size()).boxed().toList();
        checkArgument(keyColumns.stream().allMatch(column -> order.keys().get(column).path().equals(FieldPath.of(column))), "the keys must be the leading columns");
        this.order = order;
        this.limit = limit;
        this.keys = new TopN(order, limit);
    }

    RowOrder order()
    {
        return order;
    }

    int limit()
    {
        return limit;
    }

    /// Returns the same object until the cutoff changes, so callers can detect a change by identity.
    Cutoff cutoff()
    {
        return cutoff;
    }

    /// Tightens the cutoff with the keys of some rows. Other searches drop rows because of these, so the caller must offer
    /// each row only once, and must return it unless it sorts after the cutoff or after `limit` other rows of the caller.
    synchronized void offer(RecordBatch batch)
    {
        keys.add(new RecordBatch(batch.rowCount(), Lists.transform(keyColumns, batch::column)));
        if (limit <= MAX_EAGER_LIMIT) {
            keys.trim();
        }
        Optional<RecordBatch> last = keys.boundary();
        if (!last.equals(cutoff.lastRow())) {
            cutoff = new Cutoff(last, order.before(last.orElseThrow()));
        }
    }
}
