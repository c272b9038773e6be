package io.qfc.format.summary;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import org.apache.datasketches.kll.KllDoublesSketch;
import org.apache.datasketches.quantilescommon.QuantilesDoublesSketchIteratorAPI;

import java.lang.foreign.MemorySegment;
import java.util.OptionalDouble;

import static io.qfc.format.summary.StateValues.expect;
import static org.apache.datasketches.quantilescommon.QuantileSearchCriteria.INCLUSIVE;

/// One DataSketches KLL sketch of doubles.
///
/// `kll := blob (the library's compact form)`
final class KllRanks
        implements Readout.Ranks
{
    private static final int PREAMBLE_BYTES = 8;
    private static final int FULL_PREAMBLE_INTS = 5;
    private static final int UPDATABLE_VERSION = 3;
    private static final int MIN_LEVEL_WIDTH = 8;
    private static final int MAX_LEVELS = 61;

    private final KllDoublesSketch sketch;

    KllRanks(int k)
    {
        this(KllDoublesSketch.newHeapInstance(k));
    }

    private KllRanks(KllDoublesSketch sketch)
    {
        this.sketch = sketch;
    }

    void add(double value)
    {
        StateValues.checkFinite(value);
        sketch.update(value);
    }

    void merge(KllRanks other)
    {
        if (sketch.getN() + other.sketch.getN() < 0) {
            throw new ArithmeticException("the number of values does not fit in 64 bits");
        }
        sketch.merge(other.sketch);
    }

    @Override
    public OptionalDouble quantile(double fraction)
    {
        StateValues.checkFraction(fraction);
        return sketch.isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(sketch.getQuantile(fraction, INCLUSIVE));
    }

    @Override
    public OptionalDouble rank(double value)
    {
        StateValues.checkRankable(value);
        return sketch.isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(sketch.getRank(value, INCLUSIVE));
    }

    /// The library's buffer starts at `k` values, and grows to about three times that.
    long retainedBytes()
    {
        return Summary.BASE_BYTES + (long) Double.BYTES * sketch.getK() * (sketch.isEstimationMode() ? 3 : 1);
    }

    void write(ByteWriter output)
    {
        output.writeBlob(Slices.wrappedBuffer(sketch.toByteArray()));
    }

    static KllRanks read(ByteReader input, int k)
    {
        Slice bytes = input.readBlob();
        return StateValues.readWithLibrary("a KLL sketch", () -> {
            checkPreamble(bytes, k);
            KllDoublesSketch sketch = KllDoublesSketch.heapify(MemorySegment.ofArray(bytes.getBytes()));
            expect(sketch.getSerializedSizeBytes() == bytes.length(), "a KLL sketch has a wrong length");
            checkValues(sketch);
            return new KllRanks(sketch);
        });
    }

    /// The library allocates by `k` and the number of levels, and trusts the levels' offsets.
    private static void checkPreamble(Slice bytes, int k)
    {
        expect(bytes.length() >= PREAMBLE_BYTES && bytes.getByte(1) != UPDATABLE_VERSION && bytes.getUnsignedShort(4) == k && bytes.getByte(6) == MIN_LEVEL_WIDTH,
                "a KLL sketch has a wrong header");
        if (bytes.getByte(0) == FULL_PREAMBLE_INTS) {
            int levels = bytes.getUnsignedByte(18);
            expect(bytes.getLong(8) > 0 && bytes.getUnsignedShort(16) == k && levels >= 1 && levels <= MAX_LEVELS, "a KLL sketch has a wrong header");
            int previous = 0;
            for (int level = 0; level < levels; level++) {
                int offset = bytes.getInt(FULL_PREAMBLE_INTS * Integer.BYTES + level * Integer.BYTES);
                expect(offset >= previous, "the levels of a KLL sketch are out of order");
                previous = offset;
            }
        }
    }

    private static void checkValues(KllDoublesSketch sketch)
    {
        if (sketch.isEmpty()) {
            return;
        }
        double minimum = sketch.getMinItem();
        double maximum = sketch.getMaxItem();
        expect(Double.isFinite(minimum) && Double.isFinite(maximum), "a KLL sketch has bounds that are not finite");
        long weight = 0;
        QuantilesDoublesSketchIteratorAPI values = sketch.iterator();
        while (values.next()) {
            expect(values.getQuantile() >= minimum && values.getQuantile() <= maximum, "a KLL sketch has a value outside its bounds");
            weight = Math.addExact(weight, values.getWeight());
        }
        expect(weight == sketch.getN(), "the weights in a KLL sketch do not add up");
    }
}
