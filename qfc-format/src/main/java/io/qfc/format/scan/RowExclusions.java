package io.qfc.format.scan;

import io.qfc.format.array.RowMask;

/// Rows of a file that a scan must not see, such as deleted ones.
@FunctionalInterface
public interface RowExclusions
{
    RowExclusions NONE = (_, _) -> {};

    /// Removes the excluded rows from a mask over the rows from `firstRow` on.
    void removeFrom(long firstRow, RowMask mask);

    /// A row from `row` on such that all rows between the two are excluded.
    default long skipFrom(long row)
    {
        return row;
    }
}
