package io.qfc.format.qfc1;

import com.google.common.base.Utf8;
import io.airlift.slice.Slice;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.bytes.Limit;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// A position in the untrusted bytes of a chunk, with the loops that read many values at once.
final class Cursor
{
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    /// The top bit of each byte of a word. A varint ends at the first byte in which it is clear.
    private static final long TOP_BITS = 0x8080_8080_8080_8080L;

    private final byte[] data;
    private final int end;
    private int position;

    Cursor(Slice bytes)
    {
        this.data = bytes.byteArray();
        this.position = bytes.byteArrayOffset();
        this.end = position + bytes.length();
    }

    int position()
    {
        return position;
    }

    /// Goes to a position that [#position] returned.
    void moveTo(int newPosition)
    {
        position = newPosition;
    }

    int remaining()
    {
        return end - position;
    }

    /// Passes `length` bytes, and returns where they start.
    int skip(long length)
    {
        if (length < 0 || length > end - position) {
            throw corrupt("the chunk is cut short: %s bytes are needed but %s remain", Long.toUnsignedString(length), end - position);
        }
        int start = position;
        position += (int) length;
        return start;
    }

    int readByte()
    {
        return data[skip(1)] & 0xFF;
    }

    long readVarint()
    {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int group = readByte();
            value |= (long) (group & 0x7F) << shift;
            if (group < 0x80) {
                return value;
            }
        }
        throw corrupt("a varint is longer than 10 bytes");
    }

    /// Reads the number of items that follow, each of at least one byte.
    int readItemCount(String what)
    {
        long count = readVarint();
        if (count < 0 || count > remaining()) {
            throw corrupt("%s %s do not fit in the %s bytes that remain of the chunk", Long.toUnsignedString(count), what, remaining());
        }
        return (int) count;
    }

    /// Reads `bits(count)`: `uvar` words, then those words. Spare bits are ignored.
    long[] readBits(String what, int count)
    {
        long words = readVarint();
        if (words != Bitmaps.wordCount(count)) {
            throw corrupt("%s has %s words, but %s bits take %s", what, Long.toUnsignedString(words), count, Bitmaps.wordCount(count));
        }
        long[] bits = new long[(int) words];
        readWords(bits, bits.length);
        Bitmaps.clearSpareBits(bits, count);
        return bits;
    }

    /// Reads one scalar of a type other than text.
    long readNumber(Qfc1Type type)
    {
        return switch (type) {
            case BOOLEAN -> readByte() == 0 ? 0 : 1;
            case INT64 -> unzigzag(readVarint());
            case FLOAT64 -> (long) WORD.get(data, skip(Long.BYTES));
            case UTF8 -> throw new IllegalArgumentException("text is no number");
        };
    }

    /// Reads `count` scalars into an array of `length` rows, whose last ones stay empty.
    FlatArray readScalars(Qfc1Type type, int count, int length)
    {
        if (type == Qfc1Type.UTF8) {
            int[] starts = new int[count];
            int[] offsets = new int[length + 1];
            for (int i = 0; i < count; i++) {
                starts[i] = skipText();
                offsets[i + 1] = offsets[i] + position - starts[i];
            }
            return gatherText(starts, offsets);
        }
        long[] values = new long[length];
        switch (type) {
            case INT64 -> {
                readVarints(values, count);
                for (int i = 0; i < count; i++) {
                    values[i] = unzigzag(values[i]);
                }
            }
            case FLOAT64 -> readWords(values, count);
            default -> Arrays.setAll(values, i -> i < count ? readNumber(type) : 0);
        }
        return IntegerArray.of(type.dataType().physicalType(), values, null);
    }

    void skipScalars(Qfc1Type type, int count)
    {
        switch (type) {
            case BOOLEAN -> skip(count);
            case INT64 -> skipVarints(count);
            case FLOAT64 -> skip((long) count * Long.BYTES);
            case UTF8 -> {
                for (int i = 0; i < count; i++) {
                    skipText();
                }
            }
        }
    }

    /// Passes one text, and returns where its bytes start.
    int skipText()
    {
        if (position < end && data[position] >= 0) {
            return skip(data[position++]);
        }
        long length = readVarint();
        int start = skip(length);
        Limit.VALUE_BYTES.check(length);
        return start;
    }

    /// Copies the texts at `starts` into an array with these `offsets`, and checks them. Rows past the last start are empty.
    BinaryArray gatherText(int[] starts, int[] offsets)
    {
        Arrays.fill(offsets, starts.length, offsets.length, offsets[starts.length]);
        byte[] text = new byte[offsets[starts.length]];
        boolean startsWithinCharacter = false;
        for (int i = 0; i < starts.length; i++) {
            int length = offsets[i + 1] - offsets[i];
            System.arraycopy(data, starts[i], text, offsets[i], length);
            startsWithinCharacter |= length > 0 && (data[starts[i]] & 0xC0) == 0x80;
        }
        // The parts of valid text are valid if none starts within a character
        if (startsWithinCharacter || !Utf8.isWellFormed(text)) {
            throw corrupt("a value is not valid UTF-8");
        }
        return new BinaryArray(text, offsets, null);
    }

    /// Takes a word at a time: eight varints of one byte, or one of up to eight without a branch on its length.
    void readVarints(long[] values, int count)
    {
        int index = 0;
        int at = position;
        while (index < count) {
            long word = at <= end - Long.BYTES ? (long) WORD.get(data, at) : -1;
            long ends = ~word & TOP_BITS;
            if (ends == TOP_BITS && index <= count - Long.BYTES) {
                for (int i = 0; i < Long.BYTES; i++) {
                    values[index + i] = (word >>> (Byte.SIZE * i)) & 0xFF;
                }
                index += Long.BYTES;
                at += Long.BYTES;
            }
            else if (ends != 0) {
                values[index++] = joinGroups(word & (ends ^ (ends - 1)));
                at += (Long.numberOfTrailingZeros(ends) + 1) >>> 3;
            }
            else {
                position = at;
                values[index++] = readVarint();
                at = position;
            }
        }
        position = at;
    }

    void skipVarints(int count)
    {
        int left = count;
        for (; left >= Long.BYTES && position <= end - Long.BYTES; position += Long.BYTES) {
            left -= Long.bitCount(~(long) WORD.get(data, position) & TOP_BITS);
        }
        while (left > 0) {
            left -= readByte() < 0x80 ? 1 : 0;
        }
    }

    private void readWords(long[] words, int count)
    {
        int start = skip((long) count * Long.BYTES);
        ByteBuffer.wrap(data, start, position - start).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(words, 0, count);
    }

    /// Packs together the low seven bits of each byte.
    private static long joinGroups(long word)
    {
        long pairs = (word & 0x007F_007F_007F_007FL) | ((word & 0x7F00_7F00_7F00_7F00L) >>> 1);
        long quads = (pairs & 0x0000_3FFF_0000_3FFFL) | ((pairs & 0x3FFF_0000_3FFF_0000L) >>> 2);
        return (quads & 0x0FFF_FFFFL) | ((quads & 0x0FFF_FFFF_0000_0000L) >>> 4);
    }

    private static long unzigzag(long value)
    {
        return (value >>> 1) ^ -(value & 1);
    }
}
