package io.qfc.format.summary;

import com.google.common.math.IntMath;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import org.apache.datasketches.theta.CompactThetaSketch;
import org.apache.datasketches.theta.HashIterator;
import org.apache.datasketches.theta.ThetaSetOperationBuilder;
import org.apache.datasketches.theta.ThetaSketch;
import org.apache.datasketches.theta.ThetaUnion;

import java.lang.foreign.MemorySegment;
import java.util.function.BinaryOperator;

import static io.qfc.format.summary.StateValues.expect;

/// A DataSketches Theta sketch of the items' keys, with `k` rounded up to a power of two.
///
/// `body := keys | blob (the library's ordered, uncompressed compact form)`
final class ThetaSummary
        extends Summary
        implements Input.Items, Readout.Sets
{
    private static final int UNCOMPRESSED_VERSION = 3;
    private static final int COMPACT_FAMILY = 3;

    private final ItemKeys keys;
    private final int capacity;
    private final ThetaUnion union;

    ThetaSummary(SummaryFactory factory, long seed, int k)
    {
        super(factory);
        keys = new ItemKeys(seed);
        capacity = IntMath.ceilingPowerOfTwo(k);
        union = operations().buildUnion();
    }

    private ThetaSetOperationBuilder operations()
    {
        return new ThetaSetOperationBuilder().setNominalEntries(capacity);
    }

    @Override
    public void add(Item item)
    {
        union.update(keys.admit(item));
    }

    @Override
    public double cardinality()
    {
        return union.getResult().getEstimate();
    }

    @Override
    public Summary intersection(Summary other)
    {
        return combine(other, operations().buildIntersection()::intersect);
    }

    @Override
    public Summary difference(Summary other)
    {
        return combine(other, operations().buildANotB()::aNotB);
    }

    private Summary combine(Summary other, BinaryOperator<ThetaSketch> operation)
    {
        checkSameType(other);
        ThetaSummary that = (ThetaSummary) other;
        ThetaSummary result = new ThetaSummary(factory(), keys.seed(), capacity);
        result.keys.merge(keys);
        result.keys.merge(that.keys);
        result.union.union(operation.apply(union.getResult(), that.union.getResult()));
        return result;
    }

    @Override
    public long retainedBytes()
    {
        return BASE_BYTES + union.getCurrentBytes();
    }

    @Override
    void absorb(Summary other)
    {
        ThetaSummary that = (ThetaSummary) other;
        keys.merge(that.keys);
        union.union(that.union.getResult());
    }

    @Override
    void write(ByteWriter output)
    {
        keys.write(output);
        output.writeBlob(Slices.wrappedBuffer(union.getResult().toByteArray()));
    }

    @Override
    void read(ByteReader input)
    {
        keys.read(input);
        Slice bytes = input.readBlob();
        StateValues.readWithLibrary("a Theta sketch", () -> {
            union.union(parse(bytes));
            return union;
        });
    }

    private ThetaSketch parse(Slice bytes)
    {
        expect(bytes.getByte(1) == UNCOMPRESSED_VERSION && bytes.getByte(2) == COMPACT_FAMILY, "a Theta sketch has a wrong header");
        MemorySegment memory = MemorySegment.ofArray(bytes.getBytes());
        // Wrapping allocates nothing by the header, as copying does
        ThetaSketch wrapped = CompactThetaSketch.wrap(memory);
        int count = wrapped.getRetainedEntries();
        expect(count >= 0 && count <= capacity && wrapped.getCurrentBytes() == bytes.length(), "a Theta sketch has a wrong size");
        ThetaSketch sketch = CompactThetaSketch.heapify(memory);
        expect(sketch.getThetaLong() > 0, "a Theta sketch has no theta");
        long previous = 0;
        HashIterator hashes = sketch.iterator();
        while (hashes.next()) {
            expect(hashes.get() > previous && hashes.get() < sketch.getThetaLong(), "a Theta sketch has hashes out of order");
            previous = hashes.get();
        }
        return sketch;
    }
}
