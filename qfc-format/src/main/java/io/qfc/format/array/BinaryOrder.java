package io.qfc.format.array;

import io.airlift.slice.Slice;

import java.util.Arrays;

/// Orders byte strings by unsigned bytes, which for UTF-8 is by code point.
public enum BinaryOrder
        implements ValueOrder
{
    /// A prefix comes first.
    BYTES,
    /// The shorter string is compared as if spaces followed it.
    SPACE_PADDED;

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
