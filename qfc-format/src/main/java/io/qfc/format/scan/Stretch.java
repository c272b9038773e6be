package io.qfc.format.scan;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.layout.LayoutReader;
import io.qfc.format.layout.RowRange;
import org.jspecify.annotations.Nullable;

import java.util.BitSet;
import java.util.Collection;

/// Consecutive rows, and those of them that are still selected. They lie within one chunk of every field
/// that a scan reads and, except for [RangeScan#nextLarge], within one zone.
record Stretch(RowRange rows, RowMask mask)
{
    ColumnArray project(LayoutReader reader)
    {
        return reader.project(rows.start(), mask);
    }

    /// The segments that `readers` need for the stretches that still have rows.
    static BitSet segments(Iterable<Stretch> stretches, Collection<LayoutReader> readers)
    {
        BitSet segmentIds = new BitSet();
        RowRange run = null;
        for (Stretch stretch : stretches) {
            if (stretch.mask().isEmpty()) {
                continue;
            }
            if (run != null && run.end() == stretch.rows().start()) {
                run = new RowRange(run.start(), stretch.rows().end());
            }
            else {
                collect(run, readers, segmentIds);
                run = stretch.rows();
            }
        }
        collect(run, readers, segmentIds);
        return segmentIds;
    }

    private static void collect(@Nullable RowRange rows, Collection<LayoutReader> readers, BitSet segmentIds)
    {
        if (rows != null) {
            readers.forEach(reader -> reader.collectSegments(rows, segmentIds::set));
        }
    }
}
