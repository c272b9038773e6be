package io.qfc.format.statistics;

import io.airlift.slice.Slice;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;

/// Shortens the bounds of byte strings so that metadata stays small whatever the values are.
/// A shortened bound is valid UTF-8 if the value is text.
public final class StringBounds
{
    public static final int MAX_BYTES = 64;

    private StringBounds() {}

    /// `value` if it is short, else a short string below it.
    public static Statistic<Scalar> lower(DataType type, Slice value)
    {
        if (value.length() <= MAX_BYTES) {
            return Statistic.exact(Scalar.of(value.copy()));
        }
        int length = prefixLength(type, value);
        if (!(type instanceof DataType.Char)) {
            return Statistic.bound(Scalar.of(value.copy(0, length)));
        }
        // Padding may lift a bare prefix above the value, so one of its characters is lowered instead
        for (int last = length - 1; last >= 0; last--) {
            if (value.getByte(last) != 0 && !isContinuation(value.getByte(last))) {
                Slice bound = value.copy(0, last + 1);
                bound.setByte(last, 0);
                return Statistic.bound(Scalar.of(bound));
            }
        }
        return Statistic.unknown();
    }

    /// `value` if it is short, else a short string above it, if there is one.
    public static Statistic<Scalar> upper(DataType type, Slice value)
    {
        if (value.length() <= MAX_BYTES) {
            return Statistic.exact(Scalar.of(value.copy()));
        }
        // Text stays valid when the last byte of a character is raised within its range, and must not end in a space
        for (int last = prefixLength(type, value) - 1; last >= 0; last--) {
            int current = value.getUnsignedByte(last);
            boolean raisable = type == DataType.Primitive.BINARY
                    ? current < 0xFF
                    : !isContinuation(value.getByte(last + 1)) && current != ' ' - 1 && (current < 0x7F || (isContinuation((byte) current) && current < 0xBF));
            if (raisable) {
                Slice bound = value.copy(0, last + 1);
                bound.setByte(last, current + 1);
                return Statistic.bound(Scalar.of(bound));
            }
        }
        return Statistic.unknown();
    }

    private static int prefixLength(DataType type, Slice value)
    {
        int length = MAX_BYTES;
        while (type != DataType.Primitive.BINARY && length > 0 && isContinuation(value.getByte(length))) {
            length--;
        }
        return length;
    }

    private static boolean isContinuation(byte value)
    {
        return (value & 0xC0) == 0x80;
    }
}
