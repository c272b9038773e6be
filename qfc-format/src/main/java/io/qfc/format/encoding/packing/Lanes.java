package io.qfc.format.encoding.packing;

import io.qfc.format.array.Vectors;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/// The two shapes of a stripe, with the scalar operations on them. [#get] is the twin of the vector kernels.
public enum Lanes
{
    /// 32 lanes of 32 bits.
    INT(Integer.SIZE),
    /// 16 lanes of 64 bits.
    LONG(Long.SIZE);

    public static final int BLOCK_VALUES = 1024;
    static final int STRIPE_BYTES = BLOCK_VALUES / Byte.SIZE;

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final int bits;
    private final int lanes;

    Lanes(int bits)
    {
        this.bits = bits;
        this.lanes = BLOCK_VALUES / bits;
    }

    /// The largest unsigned number of `width` bits.
    public static long mask(int width)
    {
        return width == 0 ? 0 : -1L >>> -width;
    }

    /// The number of bits that an unsigned number needs.
    public static int width(long value)
    {
        return Long.SIZE - Long.numberOfLeadingZeros(value);
    }

    public int maxWidth()
    {
        return bits;
    }

    public int packedBytes(int count, int width)
    {
        int stripes = count == BLOCK_VALUES ? width : Math.ceilDiv(Math.ceilDiv(count, lanes) * width, bits);
        return stripes * STRIPE_BYTES;
    }

    /// Writes the low `width` bits of each value's distance from `reference`, filling [#packedBytes] of `target`.
    public void pack(long[] values, int from, int count, long reference, int width, byte[] target)
    {
        if (count == BLOCK_VALUES && Vectors.AVAILABLE) {
            PackKernel.pack(bits, values, from, reference, width, target);
        }
        else {
            packScalar(values, from, count, reference, width, target);
        }
    }

    void packScalar(long[] values, int from, int count, long reference, int width, byte[] target)
    {
        long mask = mask(width);
        long[] stripe = new long[lanes];
        int position = 0;
        int filled = 0;
        for (int first = from; first < from + count && width > 0; first += lanes) {
            int taken = Math.min(lanes, from + count - first);
            for (int lane = 0; lane < taken; lane++) {
                stripe[lane] |= ((values[first + lane] - reference) & mask) << filled;
            }
            filled += width;
            if (filled >= bits) {
                store(stripe, target, position);
                position += STRIPE_BYTES;
                filled -= bits;
                // The bits that did not fit begin the next stripe
                for (int lane = 0; lane < taken; lane++) {
                    stripe[lane] = ((values[first + lane] - reference) & mask) >>> 1 >>> (width - filled - 1);
                }
                Arrays.fill(stripe, taken, lanes, 0);
            }
        }
        if (filled > 0) {
            store(stripe, target, position);
        }
    }

    private void store(long[] stripe, byte[] target, int position)
    {
        if (this == INT) {
            for (int lane = 0; lane < stripe.length; lane++) {
                INTS.set(target, position + lane * Integer.BYTES, (int) stripe[lane]);
            }
        }
        else {
            for (int lane = 0; lane < stripe.length; lane++) {
                LONGS.set(target, position + lane * Long.BYTES, stripe[lane]);
            }
        }
    }

    /// Value `index` of the block whose stripes start at `start`.
    public long get(byte[] source, int start, int width, int index)
    {
        if (width == 0) {
            return 0;
        }
        if (this == INT) {
            int bit = (index >>> 5) * width;
            int lane = start + (index & 31) * Integer.BYTES;
            int low = (int) INTS.get(source, lane + (bit >>> 5) * STRIPE_BYTES);
            int high = (int) INTS.get(source, lane + ((bit + width - 1) >>> 5) * STRIPE_BYTES);
            return (low >>> bit | high << -bit) & mask(width);
        }
        int bit = (index >>> 4) * width;
        int lane = start + (index & 15) * Long.BYTES;
        long low = (long) LONGS.get(source, lane + (bit >>> 6) * STRIPE_BYTES);
        long high = (long) LONGS.get(source, lane + ((bit + width - 1) >>> 6) * STRIPE_BYTES);
        return (low >>> bit | high << -bit) & mask(width);
    }
}
