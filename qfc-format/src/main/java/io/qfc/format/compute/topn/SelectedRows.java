package io.qfc.format.compute.topn;

import io.qfc.format.array.RowMask;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.RowExclusions;

import java.util.Arrays;

/// The rows of one file that a search chose. A scan that excludes all others decodes only these.
public final class SelectedRows
        implements RowExclusions
{
    private final long[] positions;

    /// @param positions at least one, ascending
    SelectedRows(long[] positions)
    {
        this.positions = positions;
    }

    /// The range from the first selected row to the last.
    public RowRange span()
    {
        return new RowRange(positions[0], positions[positions.length - 1] + 1);
    }

    @Override
    public void removeFrom(long firstRow, RowMask mask)
    {
        mask.clear();
        for (int i = indexFrom(firstRow); i < positions.length && positions[i] < firstRow + mask.length(); i++) {
            mask.add((int) (positions[i] - firstRow));
        }
    }

    @Override
    public long skipFrom(long row)
    {
        int index = indexFrom(row);
        return index < positions.length ? positions[index] : Long.MAX_VALUE;
    }

    private int indexFrom(long row)
    {
        int found = Arrays.binarySearch(positions, row);
        return found < 0 ? -found - 1 : found;
    }
}
