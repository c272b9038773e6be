package io.qfc.format.encoding.packing;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

import static io.qfc.format.encoding.packing.Lanes.BLOCK_VALUES;
import static io.qfc.format.encoding.packing.Lanes.STRIPE_BYTES;

/// The vector twin of [Lanes#packScalar], for a whole block. It takes a few lanes at a time through all stripes.
final class PackKernel
{
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED.length() <= 8 ? LongVector.SPECIES_PREFERRED : LongVector.SPECIES_512;
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED.withShape(VectorShape.forBitSize(LONGS.length() * Integer.SIZE));

    private PackKernel() {}

    /// @param bits the size of a lane
    static void pack(int bits, long[] values, int from, long reference, int width, byte[] target)
    {
        int lanes = BLOCK_VALUES / bits;
        long mask = Lanes.mask(width);
        for (int lane = 0; lane < lanes; lane += LONGS.length()) {
            for (int stripe = 0; stripe < width; stripe++) {
                // The first row may have begun in the stripe before
                int row = stripe * bits / width;
                int shift = row * width - stripe * bits;
                LongVector packed = distances(values, from + row * lanes + lane, reference, mask).lanewise(VectorOperators.LSHR, -shift);
                for (shift += width; shift < bits; shift += width) {
                    row++;
                    packed = packed.or(distances(values, from + row * lanes + lane, reference, mask).lanewise(VectorOperators.LSHL, shift));
                }
                int position = stripe * STRIPE_BYTES + lane * bits / Byte.SIZE;
                if (bits == Long.SIZE) {
                    packed.reinterpretAsBytes().intoArray(target, position);
                }
                else {
                    packed.convertShape(VectorOperators.L2I, INTS, 0).reinterpretAsBytes().intoArray(target, position);
                }
            }
        }
    }

    private static LongVector distances(long[] values, int position, long reference, long mask)
    {
        return LongVector.fromArray(LONGS, values, position).sub(reference).and(mask);
    }
}
