package io.qfc.format.summary;

import com.google.common.collect.Streams;
import com.google.common.math.DoubleMath;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.schema.SketchAlgorithm;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;

/// A universal sketch. Layer `j` holds the items whose key ends in `j` zero bits, so each has half the
/// items of the one before. A sum over all frequencies is built up from the sparsest layer: each
/// doubles the estimate of the next, and corrects it by its own heavy hitters.
///
/// `body := keys | hitters[layers]`
final class UnivMonSummary
        extends Summary
        implements Input.Items,
                   Readout.Cardinality,
                   Readout.Moments,
                   Readout.TopItems
{
    private final ItemKeys keys;
    private final List<HeavyHitters> layers;
    private long layerBytes;

    UnivMonSummary(SummaryFactory factory, long seed, SketchAlgorithm.UnivMon parameters)
    {
        super(factory);
        keys = new ItemKeys(seed);
        layers = Stream.generate(() -> new HeavyHitters(CountMatrix.countSketch(parameters.columns(), parameters.rows(), 1), parameters.heapSize()))
                .limit(parameters.layers())
                .toList();
        layerBytes = layers.size() * layers.getFirst().retainedBytes();
    }

    @Override
    public void add(Item item)
    {
        long key = keys.admit(item);
        for (int layer = lastLayerOf(key); layer >= 0; layer--) {
            update(layers.get(layer), hitters -> hitters.add(key, item));
        }
    }

    private int lastLayerOf(long key)
    {
        return Math.min(Long.numberOfTrailingZeros(key), layers.size() - 1);
    }

    private void update(HeavyHitters layer, Consumer<HeavyHitters> change)
    {
        long before = layer.retainedBytes();
        change.accept(layer);
        layerBytes += layer.retainedBytes() - before;
    }

    @Override
    public double cardinality()
    {
        return Math.clamp(sumOverItems(_ -> 1), Math.min(1, total()), total());
    }

    /// The first layer's counters estimate this directly, and better than the recursion does.
    @Override
    public double l2()
    {
        return Math.sqrt(layers.getFirst().matrix().secondMoment());
    }

    @Override
    public double entropy()
    {
        if (total() == 0) {
            return 0;
        }
        double maximum = DoubleMath.log2(total());
        return Math.clamp(maximum - sumOverItems(frequency -> frequency * DoubleMath.log2(frequency)) / total(), 0, maximum);
    }

    private double total()
    {
        return layers.getFirst().matrix().total();
    }

    private double sumOverItems(DoubleUnaryOperator ofFrequency)
    {
        double sum = 0;
        for (int layer = layers.size() - 1; layer >= 0; layer--) {
            sum *= 2;
            for (HeavyHitters.Hitter hitter : layers.get(layer).top()) {
                double term = ofFrequency.applyAsDouble(hitter.frequency());
                sum += lastLayerOf(hitter.key()) > layer ? -term : term;
            }
        }
        return sum;
    }

    @Override
    public long frequency(Item item)
    {
        return layers.getFirst().frequency(keys.keyOf(item));
    }

    @Override
    public List<Entry> topItems()
    {
        return layers.getFirst().topItems();
    }

    @Override
    public long retainedBytes()
    {
        return BASE_BYTES + layerBytes;
    }

    @Override
    void absorb(Summary other)
    {
        UnivMonSummary that = (UnivMonSummary) other;
        keys.merge(that.keys);
        Streams.forEachPair(layers.stream(), that.layers.stream(), (ours, theirs) -> update(ours, hitters -> hitters.merge(theirs)));
    }

    @Override
    void write(ByteWriter output)
    {
        keys.write(output);
        layers.forEach(layer -> layer.write(output));
    }

    @Override
    void writePartial(ByteWriter output)
    {
        keys.write(output);
        layers.forEach(layer -> layer.writePartial(output));
    }

    @Override
    void read(ByteReader input)
    {
        keys.read(input);
        layers.forEach(layer -> update(layer, hitters -> hitters.read(input)));
    }
}
