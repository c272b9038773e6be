package io.qfc.format.summary;

import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;

import java.util.List;

/// A Count-Min sketch or a Count-Sketch, with a heap of the most frequent items.
///
/// `body := keys | hitters`
final class TopItemsSummary
        extends Summary
        implements Input.Items, Readout.TopItems
{
    private final ItemKeys keys;
    private final HeavyHitters hitters;

    TopItemsSummary(SummaryFactory factory, long seed, HeavyHitters hitters)
    {
        super(factory);
        keys = new ItemKeys(seed);
        this.hitters = hitters;
    }

    @Override
    public void add(Item item)
    {
        hitters.add(keys.admit(item), item);
    }

    @Override
    public long frequency(Item item)
    {
        return hitters.frequency(keys.keyOf(item));
    }

    @Override
    public List<Entry> topItems()
    {
        return hitters.topItems();
    }

    @Override
    public long retainedBytes()
    {
        return BASE_BYTES + hitters.retainedBytes();
    }

    @Override
    void absorb(Summary other)
    {
        TopItemsSummary that = (TopItemsSummary) other;
        keys.merge(that.keys);
        hitters.merge(that.hitters);
    }

    @Override
    void write(ByteWriter output)
    {
        keys.write(output);
        hitters.write(output);
    }

    @Override
    void writePartial(ByteWriter output)
    {
        keys.write(output);
        hitters.writePartial(output);
    }

    @Override
    void read(ByteReader input)
    {
        keys.read(input);
        hitters.read(input);
    }
}
