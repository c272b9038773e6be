package io.qfc.format.summary;

import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;

/// A Count-Min sketch or a Count-Sketch.
///
/// `body := keys | matrix`
final class FrequencySummary
        extends Summary
        implements Input.Items, Readout.Frequencies
{
    private final ItemKeys keys;
    private final CountMatrix matrix;

    FrequencySummary(SummaryFactory factory, long seed, CountMatrix matrix)
    {
        super(factory);
        keys = new ItemKeys(seed);
        this.matrix = matrix;
    }

    @Override
    public void add(Item item)
    {
        matrix.add(0, keys.admit(item));
    }

    @Override
    public long frequency(Item item)
    {
        return Math.max(0, matrix.estimate(0, keys.keyOf(item)));
    }

    @Override
    public long retainedBytes()
    {
        return BASE_BYTES + matrix.retainedBytes();
    }

    @Override
    void absorb(Summary other)
    {
        FrequencySummary that = (FrequencySummary) other;
        keys.merge(that.keys);
        matrix.merge(that.matrix);
    }

    @Override
    void write(ByteWriter output)
    {
        keys.write(output);
        matrix.write(output);
    }

    @Override
    void read(ByteReader input)
    {
        keys.read(input);
        matrix.read(input);
    }
}
