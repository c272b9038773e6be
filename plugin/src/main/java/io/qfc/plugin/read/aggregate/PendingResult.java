package io.qfc.plugin.read.aggregate;

import io.qfc.format.array.RecordBatch;
import io.qfc.format.compute.aggregate.Aggregation;
import io.qfc.format.compute.aggregate.GroupTable;

import java.util.ArrayList;
import java.util.List;

/// The result for a file or a range that the cache lacks. The threads that take its morsels each add their share, and
/// it is stored only once every morsel is in it. Thread-safe.
final class PendingResult
{
    private final SplitResults results;
    private final ResultCache.Key key;
    private final List<RecordBatch> shares = new ArrayList<>();
    private int morselsLeft;

    PendingResult(SplitResults results, ResultCache.Key key, int morselCount)
    {
        this.results = results;
        this.key = key;
        this.morselsLeft = morselCount;
    }

    /// Whether the result is still to be stored.
    boolean isWanted()
    {
        return results.isStoring();
    }

    /// Says how large one thread's table for the result has grown. If that is too large, the split stores no more results.
    void reportTableSize(long bytes)
    {
        results.checkSize(bytes);
    }

    /// @param state of so many whole morsels
    synchronized void add(Aggregation aggregation, RecordBatch state, int morselCount)
    {
        shares.add(state);
        morselsLeft -= morselCount;
        if (morselsLeft == 0) {
            results.store(key, shares.size() == 1 ? state : merge(aggregation));
            shares.clear();
        }
    }

    private RecordBatch merge(Aggregation aggregation)
    {
        GroupTable merged = new GroupTable(aggregation);
        shares.forEach(share -> merged.mergeState(aggregation, share));
        return merged.exportState();
    }
}
