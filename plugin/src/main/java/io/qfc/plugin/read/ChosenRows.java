package io.qfc.plugin.read;

import io.qfc.format.array.RowMask;
import io.qfc.format.scan.RowExclusions;
import org.roaringbitmap.RoaringBitmap;

import static java.lang.Math.toIntExact;

/// Excludes all of a file's rows but some, and lets a scan skip the stretches between them.
public record ChosenRows(RoaringBitmap positions)
        implements RowExclusions
{
    @Override
    public void removeFrom(long firstRow, RowMask mask)
    {
        if (!positions.contains(firstRow, firstRow + mask.length())) {
            mask.retainIf(row -> positions.contains(toIntExact(firstRow + row)));
        }
    }

    @Override
    public long skipFrom(long row)
    {
        long next = positions.nextValue(toIntExact(row));
        return next < 0 ? Long.MAX_VALUE : next;
    }
}
