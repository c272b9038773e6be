package io.qfc.plugin.aggregate;

import io.qfc.format.layout.RowRange;
import io.qfc.plugin.handle.GroupingSplit;
import io.qfc.plugin.handle.SplitFile;
import io.qfc.plugin.read.OpenFile;

import java.util.List;
import java.util.stream.IntStream;

import static java.lang.Math.toIntExact;

/// One of `parts` even parts of a file: what a thread takes at a time.
record Morsel(SplitFile file, int part, int parts)
{
    /// Enough morsels that the threads finish at about the same time.
    private static final int MORSELS_PER_THREAD = 8;
    static final long MIN_ROWS = 1 << 17;
    /// A driver reports memory and yields only between morsels.
    private static final long MAX_ROWS = 1 << 20;

    static List<Morsel> of(GroupingSplit split)
    {
        long totalRows = split.files().stream().mapToLong(SplitFile::rowCount).sum();
        long rows = Math.clamp(totalRows / ((long) MORSELS_PER_THREAD * split.threads()), MIN_ROWS, MAX_ROWS);
        return split.files().stream().flatMap(file -> {
            int parts = toIntExact(Math.ceilDiv(file.rowCount(), rows));
            return IntStream.range(0, parts).mapToObj(part -> new Morsel(file, part, parts));
        }).toList();
    }

    /// Its share of the ranges into which the file divides well. A file of few row groups leaves some morsels none.
    List<RowRange> ranges(OpenFile open)
    {
        List<RowRange> all = open.split(Math.ceilDiv(file.rowCount(), parts));
        return all.subList(toIntExact((long) all.size() * part / parts), toIntExact((long) all.size() * (part + 1) / parts));
    }
}
