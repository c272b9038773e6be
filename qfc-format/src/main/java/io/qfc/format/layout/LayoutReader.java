package io.qfc.format.layout;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.Optional;
import java.util.function.IntConsumer;

/// Reads the values of one layout, for one thread. Rows count from the layout's first, and may be
/// visited in any order. A range is never empty. A mask stands for the `mask.length()` rows from
/// `firstRow` on, and selects at least one of them.
public interface LayoutReader
{
    DataType type();

    /// The values of the selected rows. Segments that hold none of them are not read.
    ColumnArray project(long firstRow, RowMask mask);

    /// Removes from `mask` the rows that fail. Never adds a row or keeps `mask`.
    default void filter(ValuePredicate predicate, long firstRow, RowMask mask)
    {
        mask.retainSelected(predicate.matches(project(firstRow, mask)));
    }

    /// Judges the rows without reading their values.
    default Verdict prune(ValuePredicate predicate, RowRange rows)
    {
        return predicate.judge(statistics(rows));
    }

    /// What is known of the rows without reading their values.
    default ColumnStatistics statistics(RowRange rows)
    {
        return ColumnStatistics.unknown(rows.length());
    }

    /// What is known of the selected rows. It is exact only where they fill whole zones.
    default ColumnStatistics statistics(long firstRow, RowMask mask)
    {
        if (mask.isFull()) {
            return statistics(RowRange.of(firstRow, mask.length()));
        }
        ColumnStatistics merged = ColumnStatistics.EMPTY;
        int offset = 0;
        while (offset < mask.length()) {
            int length = (int) Math.min(mask.length() - offset, nextBoundary(firstRow + offset) - firstRow - offset);
            merged = merged.merge(type(), statistics(RowRange.of(firstRow + offset, length)).subset(mask.slice(offset, length).count()));
            offset += length;
        }
        return merged;
    }

    /// Names the segments that filtering or projecting the rows needs.
    void collectSegments(RowRange rows, IntConsumer segmentIds);

    /// The end of the zone or chunk that holds `row`, whichever comes first.
    /// Reads that stay within boundaries copy nothing and have the best statistics.
    long nextBoundary(long row);

    /// The end of the chunk that holds `row`. Reads that stay within it copy nothing, though they may span zones.
    default long chunkEnd(long row)
    {
        return nextBoundary(row);
    }

    /// An estimate of the rows' size in memory.
    long decodedBytes(RowRange rows);

    /// For a layout that holds encoded values itself, how they are encoded. Reads its segment.
    default Optional<String> describeEncoding()
    {
        return Optional.empty();
    }
}
