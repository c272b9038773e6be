package io.qfc.plugin.read.aggregate;

import io.qfc.format.array.RecordBatch;
import io.qfc.format.layout.RowRange;
import io.qfc.plugin.plan.AggregationInput;
import io.qfc.plugin.read.OpenFile;

import java.util.List;
import java.util.Optional;

import static java.lang.Math.toIntExact;

/// What a thread takes of an aggregation's input at a time.
sealed interface Morsel
{
    /// The partial state of a file or a range, from the cache.
    record Cached(RecordBatch state)
            implements Morsel {}

    /// One of `parts` even parts of a file. If the file has a rollup for the query, the first part includes that.
    ///
    /// @param result that these rows belong to, if it is to be cached
    record Rows(AggregationInput.FromFile input, int part, int parts, Optional<PendingResult> result)
            implements Morsel
    {
        /// Its share of the ranges into which the file divides well. A file of few row groups leaves some morsels none.
        List<RowRange> ranges(OpenFile open)
        {
            List<RowRange> all = open.split(Math.ceilDiv(input.file().rowCount(), parts));
            return all.subList(toIntExact((long) all.size() * part / parts), toIntExact((long) all.size() * (part + 1) / parts));
        }
    }
}
