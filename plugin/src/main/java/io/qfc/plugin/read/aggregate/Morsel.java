package io.qfc.plugin.read.aggregate;

import io.qfc.format.layout.RowRange;
import io.qfc.plugin.plan.SplitFile;
import io.qfc.plugin.read.OpenFile;

import java.util.List;
import java.util.stream.IntStream;

import static java.lang.Math.toIntExact;

/// One of `parts` even parts of a file: what a thread takes at a time.
record Morsel(SplitFile file, int part, int parts)
{
    /// Enough morsels that the threads finish at about the same time.
    private static final int MORSELS_PER_THREAD = 8;
    /// A driver reports memory and yields only between morsels.
    private static final long MAX_ROWS = 1 << 20;

    static List<Morsel> of(List<SplitFile> files, int threads, long minRows)
    {
        long totalRows = files.stream().mapToLong(SplitFile::rowCount).sum();
        long rows = Math.min(Math.max(totalRows / ((long) MORSELS_PER_THREAD * threads), minRows), MAX_ROWS);
        return files.stream().flatMap(file -> {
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
