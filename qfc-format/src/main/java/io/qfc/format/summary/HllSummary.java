package io.qfc.format.summary;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.bytes.CorruptDataException;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.HllUnion;
import org.apache.datasketches.hll.TgtHllType;

import static io.qfc.format.summary.StateValues.expect;

/// A DataSketches HyperLogLog of the items' keys. Its estimate depends only on the set of items.
///
/// `body := keys | blob (the library's compact HLL_8 form)`
final class HllSummary
        extends Summary
        implements Input.Items, Readout.Cardinality
{
    private static final int LIST_MODE = 8;
    private static final int SET_MODE = 9;
    private static final int REGISTER_MODE = 10;
    private static final int LIST_START = 8;
    private static final int SET_START = 12;
    private static final int REGISTER_START = 40;
    private static final int COMPACT_FLAG = 8;
    private static final int COUPON_ADDRESS_BITS = 26;

    private final ItemKeys keys;
    private final HllUnion union;

    HllSummary(SummaryFactory factory, long seed, int precision)
    {
        super(factory);
        keys = new ItemKeys(seed);
        union = new HllUnion(precision);
    }

    @Override
    public void add(Item item)
    {
        union.update(keys.admit(item));
    }

    @Override
    public double cardinality()
    {
        return sketch().getCompositeEstimate();
    }

    private HllSketch sketch()
    {
        return union.getResult(TgtHllType.HLL_8);
    }

    @Override
    public long retainedBytes()
    {
        return BASE_BYTES + union.getUpdatableSerializationBytes();
    }

    @Override
    void absorb(Summary other)
    {
        HllSummary that = (HllSummary) other;
        keys.merge(that.keys);
        union.update(that.sketch());
    }

    @Override
    void write(ByteWriter output)
    {
        keys.write(output);
        output.writeBlob(Slices.wrappedBuffer(sketch().toCompactByteArray()));
    }

    @Override
    void read(ByteReader input)
    {
        keys.read(input);
        Slice bytes = input.readBlob();
        union.update(StateValues.readWithLibrary("a HyperLogLog", () -> {
            checkLayout(bytes, union.getLgConfigK());
            return HllSketch.heapify(bytes.getBytes());
        }));
    }

    /// The library allocates by the sizes in its header, and trusts coupons, registers and their sums.
    private static void checkLayout(Slice bytes, int precision)
    {
        expect(bytes.getByte(3) == precision && bytes.getUnsignedByte(4) <= precision, "a HyperLogLog has a wrong size");
        switch (bytes.getByte(7)) {
            case LIST_MODE -> checkCoupons(bytes, LIST_START, bytes.getUnsignedByte(6), 7);
            case SET_MODE -> checkCoupons(bytes, SET_START, bytes.getInt(LIST_START), precision > 7 ? 3 << (precision - 5) : -1);
            case REGISTER_MODE -> checkRegisters(bytes, 1 << precision);
            default -> throw CorruptDataException.corrupt("a HyperLogLog has an unknown mode");
        }
    }

    private static void checkCoupons(Slice bytes, int start, int count, int maxCount)
    {
        expect((bytes.getByte(5) & COMPACT_FLAG) != 0 && count >= 0 && count <= maxCount && bytes.length() == start + count * Integer.BYTES, "a HyperLogLog has a wrong length");
        for (int offset = start; offset < bytes.length(); offset += Integer.BYTES) {
            expect(bytes.getInt(offset) >>> COUPON_ADDRESS_BITS != 0, "a HyperLogLog has an empty coupon");
        }
    }

    private static void checkRegisters(Slice bytes, int count)
    {
        expect(bytes.length() == REGISTER_START + count && bytes.getInt(36) == 0, "a HyperLogLog has a wrong length");
        int bits = 0;
        for (int offset = REGISTER_START; offset < bytes.length(); offset++) {
            bits |= bytes.getByte(offset);
        }
        double inversePowers = bytes.getDouble(16) + bytes.getDouble(24);
        int atMinimum = bytes.getInt(32);
        expect(bits >>> 6 == 0 && inversePowers > 0 && inversePowers <= count && atMinimum >= 0 && atMinimum <= count, "a HyperLogLog has registers out of range");
    }
}
