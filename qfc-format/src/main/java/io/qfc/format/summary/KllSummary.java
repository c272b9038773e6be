package io.qfc.format.summary;

import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;

import java.util.OptionalDouble;

/// Quantiles with a bounded error in rank.
///
/// `body := kll`
final class KllSummary
        extends Summary
        implements Input.Numbers, Readout.Ranks
{
    private final int k;
    private KllRanks ranks;

    KllSummary(SummaryFactory factory, int k)
    {
        super(factory);
        this.k = k;
        ranks = new KllRanks(k);
    }

    @Override
    public void add(double value)
    {
        ranks.add(value);
    }

    @Override
    public OptionalDouble quantile(double fraction)
    {
        return ranks.quantile(fraction);
    }

    @Override
    public OptionalDouble rank(double value)
    {
        return ranks.rank(value);
    }

    @Override
    public long retainedBytes()
    {
        return BASE_BYTES + ranks.retainedBytes();
    }

    @Override
    void absorb(Summary other)
    {
        ranks.merge(((KllSummary) other).ranks);
    }

    @Override
    void write(ByteWriter output)
    {
        ranks.write(output);
    }

    @Override
    void read(ByteReader input)
    {
        ranks = KllRanks.read(input, k);
    }
}
