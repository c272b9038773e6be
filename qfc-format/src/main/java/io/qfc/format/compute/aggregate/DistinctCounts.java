package io.qfc.format.compute.aggregate;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

import static io.airlift.slice.SizeOf.sizeOf;

/// Counts the distinct values of each group, among those of one [Share].
final class DistinctCounts
        implements Accumulator
{
    private final DataType type;
    private final Share share;
    private KeyCoder values;
    /// Pairs of a group and a value.
    private PairTable seen = new PairTable();
    private long[] distinct = {};

    DistinctCounts(DataType type, Share share)
    {
        this.type = type;
        this.share = share;
        this.values = new KeyCoder(type);
    }

    int pairCount()
    {
        return seen.size();
    }

    /// Keeps the counts and drops the values. Only values of other shares may be merged afterwards.
    void forgetValues()
    {
        values = new KeyCoder(type);
        seen = new PairTable();
    }

    @Override
    public void grow(int capacity)
    {
        distinct = Arrays.copyOf(distinct, capacity);
    }

    @Override
    public void add(int[] groups, ColumnArray array)
    {
        if (share.isWhole()) {
            addPairs(groups, values.add(array));
            return;
        }
        int[] rows = share.rows(List.of(type), List.of(array));
        addPairs(Ids.take(groups, rows), values.add(array.take(rows)));
    }

    @Override
    public void add(int group, ColumnStatistics statistics)
    {
        add(group, SoleValue.of(type, statistics).orElseThrow());
    }

    private void addPairs(int[] groups, int[] valueIds)
    {
        int known = seen.size();
        seen.add(groups, valueIds, values.size());
        for (int pair = known; pair < seen.size(); pair++) {
            distinct[seen.left(pair)]++;
        }
    }

    @Override
    public void merge(Accumulator other, int[] groups)
    {
        PairTable pairs = ((DistinctCounts) other).seen;
        int[] valueIds = values.add(((DistinctCounts) other).values.values());
        addPairs(
                IntStream.range(0, pairs.size()).map(pair -> groups[pairs.left(pair)]).toArray(),
                IntStream.range(0, pairs.size()).map(pair -> valueIds[pairs.right(pair)]).toArray());
    }

    @Override
    public FlatArray results(AggregateKind kind, int first, long[] counts)
    {
        return new LongArray(Arrays.copyOfRange(distinct, first, first + counts.length), null);
    }

    @Override
    public long retainedBytes()
    {
        return values.retainedBytes() + seen.retainedBytes() + sizeOf(distinct);
    }
}
