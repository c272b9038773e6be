package io.qfc.format.encoding.packing;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

import static io.qfc.format.encoding.packing.Lanes.STRIPE_BYTES;

/// Vector kernels over a block of [Lanes#LONG]. Widths are at least one, and counts are rounded up to whole rows of lanes.
public final class LongStripes
{
    private static final int LANES = STRIPE_BYTES / Long.BYTES;
    private static final VectorSpecies<Long> SPECIES = LongVector.SPECIES_PREFERRED.length() <= LANES ? LongVector.SPECIES_PREFERRED : LongVector.SPECIES_512;
    private static final VectorSpecies<Byte> BYTES = SPECIES.withLanes(byte.class);

    private LongStripes() {}

    /// Writes each value plus `reference` to `target`, from `offset` on.
    public static void unpack(byte[] source, int start, int width, int count, long reference, long[] target, int offset)
    {
        long mask = Lanes.mask(width);
        int rows = Math.ceilDiv(count, LANES);
        for (int row = 0; row < rows; row++) {
            int bit = row * width;
            int low = start + (bit >>> 6) * STRIPE_BYTES;
            int out = offset + row * LANES;
            // Most rows of narrow values lie within one stripe, which halves the work
            if ((bit & (Long.SIZE - 1)) + width <= Long.SIZE) {
                for (int lane = 0; lane < LANES; lane += SPECIES.length()) {
                    load(source, low + lane * Long.BYTES).lanewise(VectorOperators.LSHR, bit).and(mask).add(reference).intoArray(target, out + lane);
                }
            }
            else {
                for (int lane = 0; lane < LANES; lane += SPECIES.length()) {
                    extract(source, low + lane * Long.BYTES, low + STRIPE_BYTES + lane * Long.BYTES, bit, mask).add(reference).intoArray(target, out + lane);
                }
            }
        }
    }

    /// Sets in `bitmap`, from word `firstWord` on, the bit of each value from `min` to `min + span`, unsigned.
    public static void markBetween(byte[] source, int start, int width, int count, long min, long span, long[] bitmap, int firstWord)
    {
        long mask = Lanes.mask(width);
        for (int row = 0; row < Math.ceilDiv(count, LANES); row++) {
            int bit = row * width;
            int low = start + (bit >>> 6) * STRIPE_BYTES;
            int high = start + ((bit + width - 1) >>> 6) * STRIPE_BYTES;
            long hits = 0;
            for (int lane = 0; lane < LANES; lane += SPECIES.length()) {
                hits |= extract(source, low + lane * Long.BYTES, high + lane * Long.BYTES, bit, mask).sub(min).compare(VectorOperators.ULE, span).toLong() << lane;
            }
            bitmap[firstWord + (row * LANES >>> 6)] |= hits << (row * LANES);
        }
    }

    /// When a value lies within one stripe, `high` is `low`: the shifts then rotate, and the mask drops what came round.
    private static LongVector extract(byte[] source, int low, int high, int bit, long mask)
    {
        return load(source, low).lanewise(VectorOperators.LSHR, bit).or(load(source, high).lanewise(VectorOperators.LSHL, -bit)).and(mask);
    }

    private static LongVector load(byte[] source, int position)
    {
        return ByteVector.fromArray(BYTES, source, position).reinterpretAsLongs();
    }
}
