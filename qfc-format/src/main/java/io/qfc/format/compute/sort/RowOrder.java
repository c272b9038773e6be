package io.qfc.format.compute.sort;

import com.google.common.collect.Lists;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.expression.RowPredicate;

import java.util.List;

import static com.google.common.base.Preconditions.checkArgument;

/// An order of rows by any number of keys. It is immutable and thread-safe.
///
/// Sorting takes one key at a time, and only for the rows that earlier keys left tied. Scalars become
/// 64-bit keys for a radix sort, and dictionaries are sorted once; nested and opaque values are compared.
public final class RowOrder
{
    /// Predicates test at most this many keys, because rows that tie on all of them are too rare to be worth filtering further.
    private static final int MAX_PREDICATE_KEYS = 4;

    private final List<KeyOrder> keys;

    /// @throws IllegalArgumentException if a key's type has no order
    public RowOrder(List<SortKey> keys, OpaqueOrders opaqueOrders)
    {
        checkArgument(!keys.isEmpty(), "an order needs a key");
        this.keys = keys.stream().map(key -> new KeyOrder(key, ValueComparator.of(key.type(), key.nullsFirst(), opaqueOrders))).toList();
    }

    public static RowOrder of(List<SortKey> keys)
    {
        return new RowOrder(keys, OpaqueOrders.NONE);
    }

    public List<SortKey> keys()
    {
        return Lists.transform(keys, KeyOrder::key);
    }

    /// Returns the batch's row numbers in sorted order. The sort is stable.
    public int[] sort(RecordBatch batch)
    {
        Permutation rows = new Permutation(batch.rowCount());
        for (int i = 0; i < keys.size() && rows.hasTies(); i++) {
            keys.get(i).refine(rows, batch.field(keys.get(i).key().path()));
        }
        return rows.rows();
    }

    int compare(RecordBatch left, int leftRow, RecordBatch right, int rightRow)
    {
        for (KeyOrder key : keys) {
            int comparison = key.compare(left.field(key.key().path()), leftRow, right.field(key.key().path()), rightRow);
            if (comparison != 0) {
                return comparison;
            }
        }
        return 0;
    }

    /// In a sorted batch, the first row from `from` on that comes after row `boundaryRow` of `boundary`; or the row count.
    public int firstAfter(RecordBatch sorted, int from, RecordBatch boundary, int boundaryRow)
    {
        int low = from;
        int high = sorted.rowCount();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (compare(sorted, middle, boundary, boundaryRow) <= 0) {
                low = middle + 1;
            }
            else {
                high = middle;
            }
        }
        return low;
    }

    /// A condition that holds for every row that comes before the one row of `boundary`. It holds for
    /// no other row, unless there are many keys or one is nested or opaque.
    public RowPredicate before(RecordBatch boundary)
    {
        return before(boundary, 0);
    }

    /// Whether [#before] holds for just the rows that come before the boundary.
    boolean hasExactPredicates()
    {
        return keys.size() <= MAX_PREDICATE_KEYS && keys.stream().allMatch(key -> ValueOrder.of(key.key().type()).isPresent());
    }

    private RowPredicate before(RecordBatch boundary, int position)
    {
        SortKey key = keys.get(position).key();
        if (position == MAX_PREDICATE_KEYS || ValueOrder.of(key.type()).isEmpty()) {
            return RowPredicate.TRUE;
        }
        Scalar value = boundary.field(key.path()).scalar(0);
        RowPredicate ahead = RowPredicate.test(key.path(), key.type(), key.valuesBefore(value, false));
        if (position == keys.size() - 1) {
            return ahead;
        }
        RowPredicate notBehind = RowPredicate.test(key.path(), key.type(), key.valuesBefore(value, true));
        RowPredicate byLaterKeys = before(boundary, position + 1);
        return byLaterKeys.equals(RowPredicate.TRUE) ? notBehind : new RowPredicate.And(List.of(notBehind, new RowPredicate.Or(List.of(ahead, byLaterKeys))));
    }
}
