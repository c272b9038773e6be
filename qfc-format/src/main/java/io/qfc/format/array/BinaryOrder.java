package io.qfc.format.array;

import io.airlift.slice.Slice;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/// Orders byte strings by unsigned bytes, which for UTF-8 is by code point.
public enum BinaryOrder
        implements ValueOrder
{
    /// A prefix comes first.
    BYTES,
    /// The shorter string is compared as if spaces followed it.
    SPACE_PADDED;

    private static final VarHandle BIG_ENDIAN_LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    public int compare(byte[] left, int leftFrom, int leftTo, byte[] right, int rightFrom, int rightTo)
    {
        if (this == BYTES) {
            return Arrays.compareUnsigned(left, leftFrom, leftTo, right, rightFrom, rightTo);
        }
        int common = Math.min(leftTo - leftFrom, rightTo - rightFrom);
        int byCommon = Arrays.compareUnsigned(left, leftFrom, leftFrom + common, right, rightFrom, rightFrom + common);
        return byCommon != 0 ? byCommon : compareToSpaces(left, leftFrom + common, leftTo) - compareToSpaces(right, rightFrom + common, rightTo);
    }

    private static int compareToSpaces(byte[] bytes, int from, int to)
    {
        for (int i = from; i < to; i++) {
            if (bytes[i] != ' ') {
                return Byte.toUnsignedInt(bytes[i]) - ' ';
            }
        }
        return 0;
    }

    /// For each row, a number that orders it among the others by [#BYTES], as far as seven bytes tell: those bytes, and
    /// then its length up to eight. Rows with equal prefixes are equal, unless [#isPartial] says otherwise.
    public static long[] prefixes(BinaryArray array)
    {
        byte[] data = array.data();
        int[] offsets = array.offsets();
        long[] prefixes = new long[array.length()];
        int row = 0;
        for (; row < prefixes.length && offsets[row] <= data.length - Long.BYTES; row++) {
            prefixes[row] = prefix((long) BIG_ENDIAN_LONGS.get(data, offsets[row]), offsets[row + 1] - offsets[row]);
        }
        for (; row < prefixes.length; row++) {
            prefixes[row] = prefix((long) BIG_ENDIAN_LONGS.get(Arrays.copyOfRange(data, offsets[row], offsets[row] + Long.BYTES), 0), array.valueLength(row));
        }
        return prefixes;
    }

    private static long prefix(long bytes, int length)
    {
        return ((bytes & ~(-1L >>> (Math.min(length, Long.BYTES - 1) * Byte.SIZE))) | Math.min(length, Long.BYTES)) ^ Long.MIN_VALUE;
    }

    /// Whether the row of this prefix has more bytes than it holds.
    public static boolean isPartial(long prefix)
    {
        return (prefix & Long.BYTES) != 0;
    }

    @Override
    public int compare(Scalar left, Scalar right)
    {
        Slice first = ((Scalar.Bytes) left).value();
        Slice second = ((Scalar.Bytes) right).value();
        return compare(
                first.byteArray(),
                first.byteArrayOffset(),
                first.byteArrayOffset() + first.length(),
                second.byteArray(),
                second.byteArrayOffset(),
                second.byteArrayOffset() + second.length());
    }

    @Override
    public int compare(FlatArray left, int leftRow, FlatArray right, int rightRow)
    {
        BinaryArray first = (BinaryArray) left;
        BinaryArray second = (BinaryArray) right;
        return compare(
                first.data(),
                first.offsets()[leftRow],
                first.offsets()[leftRow + 1],
                second.data(),
                second.offsets()[rightRow],
                second.offsets()[rightRow + 1]);
    }
}
