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

/// The first keys that any of a query's searches on one node has met. Each search prunes by the last
/// of them, so all profit from what one finds. It is thread-safe.
public final class Leaders
{
    /// So few rows are sorted after every batch, which keeps the cutoff tight.
    private static final int MAX_EAGER_LIMIT = 1024;

    private final RowOrder order;
    private final int limit;
    private final TopN keys;
    private final List<Integer> keyColumns;
    private volatile Cutoff cutoff = new Cutoff(Optional.empty(), RowPredicate.TRUE);

    /// @param last the keys of the last leader, once there are enough
    /// @param admission holds for every row that comes before it
    record Cutoff(Optional<RecordBatch> last, RowPredicate admission) {}

    /// @param order in which key `i` is column `i`
    public Leaders(RowOrder order, int limit)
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

    /// The same object until it changes.
    Cutoff cutoff()
    {
        return cutoff;
    }

    /// The caller offers each row once, and returns it in the end unless it comes after the cutoff or `limit` of the caller's own.
    synchronized void offer(RecordBatch batch)
    {
        keys.add(new RecordBatch(batch.rowCount(), Lists.transform(keyColumns, batch::column)));
        if (limit <= MAX_EAGER_LIMIT) {
            keys.settle();
        }
        Optional<RecordBatch> last = keys.boundary();
        if (!last.equals(cutoff.last())) {
            cutoff = new Cutoff(last, order.before(last.orElseThrow()));
        }
    }
}
