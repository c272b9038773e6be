package io.qfc.format.compute.sort;

import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.RowMask;
import io.qfc.format.expression.RowPredicate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

/// Keeps the first `limit` rows of an order among those it is given. It is not thread-safe.
///
/// Once it has `limit` rows, each new batch is filtered to the rows that sort before the last of them.
/// It sorts and trims its rows when they reach twice the limit, so it never holds more than that and one batch.
public final class TopN
{
    private final RowOrder order;
    private final int limit;
    /// The rows kept at the last sort, followed by those admitted since.
    private final List<RecordBatch> batches = new ArrayList<>();
    private long rowCount;
    private boolean sorted = true;
    private Optional<RecordBatch> last = Optional.empty();
    private RowPredicate beforeBoundary = RowPredicate.TRUE;

    public TopN(RowOrder order, int limit)
    {
        checkArgument(limit > 0, "limit must be positive");
        this.order = requireNonNull(order, "order is null");
        this.limit = limit;
    }

    public void add(RecordBatch batch)
    {
        if (batch.rowCount() == 0) {
            return;
        }
        RowMask admitted = RowMask.all(batch.rowCount());
        beforeBoundary.refine(batch::field, admitted);
        if (!order.hasExactPredicates()) {
            last.ifPresent(boundary -> admitted.retainIf(row -> order.compare(batch, row, boundary, 0) < 0));
        }
        if (admitted.isEmpty()) {
            return;
        }
        batches.add(admitted.isFull() ? batch : batch.take(admitted.toRows()));
        rowCount += admitted.count();
        sorted = false;
        if (rowCount >= (last.isEmpty() ? limit : 2L * limit)) {
            sort();
        }
    }

    /// A row that at least `limit` of the rows given so far sort at or before. It is empty while there are fewer.
    /// It is the same object until it changes, which it does every `limit` admitted rows and on [#trim].
    public Optional<RecordBatch> boundary()
    {
        return last;
    }

    /// The first rows so far, in order; empty if there are none. More may be added afterwards.
    public Optional<RecordBatch> result()
    {
        trim();
        return batches.stream().findFirst();
    }

    /// Drops the rows that are not among the first, which brings the boundary up to date.
    public void trim()
    {
        if (!sorted) {
            sort();
        }
    }

    public long retainedBytes()
    {
        return batches.stream().mapToLong(RecordBatch::retainedBytes).sum();
    }

    private void sort()
    {
        RecordBatch all = RecordBatch.concat(batches);
        RecordBatch kept = all.take(Arrays.copyOf(order.sort(all), Math.min(limit, all.rowCount())));
        batches.clear();
        batches.add(kept);
        rowCount = kept.rowCount();
        sorted = true;
        if (rowCount == limit) {
            RecordBatch boundary = kept.take(new int[] {limit - 1});
            last = Optional.of(boundary);
            beforeBoundary = order.before(boundary);
        }
    }
}
