package io.qfc.format.summary;

import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;

import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/// KLL sketches shared by groups: each group hashes to one bucket, and its answers are those of all the groups there.
///
/// `body := keys (of groups) | uvar count | (uvar bucket, kll)[count] (buckets ascending)`
final class HydraKllSummary
        extends Summary
        implements Input.GroupedNumbers, Readout.GroupRanks
{
    private final ItemKeys groups;
    private final int k;
    private final int bucketCount;
    private final NavigableMap<Integer, KllRanks> buckets = new TreeMap<>();
    private long bucketBytes;

    HydraKllSummary(SummaryFactory factory, long seed, int k, int bucketCount)
    {
        super(factory);
        groups = new ItemKeys(seed);
        this.k = k;
        this.bucketCount = bucketCount;
    }

    @Override
    public void add(Item group, double value)
    {
        update(CountMatrix.reduce(groups.admit(group), bucketCount), ranks -> ranks.add(value));
    }

    private void update(int bucket, Consumer<KllRanks> change)
    {
        KllRanks ranks = buckets.get(bucket);
        if (ranks == null) {
            ranks = new KllRanks(k);
            put(bucket, ranks);
        }
        long before = ranks.retainedBytes();
        change.accept(ranks);
        bucketBytes += ranks.retainedBytes() - before;
    }

    private void put(int bucket, KllRanks ranks)
    {
        buckets.put(bucket, ranks);
        bucketBytes += ranks.retainedBytes();
    }

    @Override
    public Readout.Ranks of(Item group)
    {
        KllRanks ranks = buckets.get(CountMatrix.reduce(groups.keyOf(group), bucketCount));
        return ranks == null ? new KllRanks(k) : ranks;
    }

    @Override
    public long retainedBytes()
    {
        return BASE_BYTES + bucketBytes;
    }

    @Override
    void absorb(Summary other)
    {
        HydraKllSummary that = (HydraKllSummary) other;
        groups.merge(that.groups);
        that.buckets.forEach((bucket, theirs) -> update(bucket, ranks -> ranks.merge(theirs)));
    }

    @Override
    void write(ByteWriter output)
    {
        groups.write(output);
        output.writeVarint(buckets.size());
        buckets.forEach((bucket, ranks) -> {
            output.writeVarint(bucket);
            ranks.write(output);
        });
    }

    @Override
    void read(ByteReader input)
    {
        groups.read(input);
        int count = input.readCount("the number of buckets", bucketCount);
        for (int i = 0; i < count; i++) {
            int bucket = input.readCount("a bucket", bucketCount - 1);
            StateValues.expect(buckets.isEmpty() || bucket > buckets.lastKey(), "buckets are out of order");
            put(bucket, KllRanks.read(input, k));
        }
    }
}
