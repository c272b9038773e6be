package io.qfc.format.bytes;

import io.airlift.slice.Slice;

import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static java.util.Objects.requireNonNull;

/// A cursor over untrusted little-endian bytes. Reading past the end is a [CorruptDataException].
public final class ByteReader
{
    private final Slice bytes;
    private int position;

    public ByteReader(Slice bytes)
    {
        this.bytes = requireNonNull(bytes, "bytes is null");
    }

    public int position()
    {
        return position;
    }

    public int remaining()
    {
        return bytes.length() - position;
    }

    public int readUnsignedByte()
    {
        return bytes.getUnsignedByte(advance(Byte.BYTES));
    }

    public int readInt()
    {
        return bytes.getInt(advance(Integer.BYTES));
    }

    public long readLong()
    {
        return bytes.getLong(advance(Long.BYTES));
    }

    /// Reads a `uvar`: unsigned LEB128, at most ten bytes.
    public long readVarint()
    {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int group = readUnsignedByte();
            value |= (long) (group & 0x7F) << shift;
            if (group < 0x80) {
                return value;
            }
        }
        throw corrupt("a varint is longer than 10 bytes");
    }

    /// Reads an `svar`: a zigzag-coded `uvar`.
    public long readSignedVarint()
    {
        long zigzag = readVarint();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    /// Reads a `uvar` that must not exceed `maximum`.
    public int readCount(String what, int maximum)
    {
        return (int) readLongCount(what, maximum);
    }

    public long readLongCount(String what, long maximum)
    {
        long count = readVarint();
        if (count < 0 || count > maximum) {
            throw corrupt("%s is %s but can be at most %s", what, Long.toUnsignedString(count), maximum);
        }
        return count;
    }

    /// Returns a view of the next `length` bytes.
    public Slice readSlice(long length)
    {
        return bytes.slice(advance(length), (int) length);
    }

    /// Reads a `blob`, a `uvar` length and that many bytes, as a view.
    public Slice readBlob()
    {
        return readSlice(readVarint());
    }

    public Slice readRest()
    {
        return readSlice(remaining());
    }

    public void expectEnd(String what)
    {
        if (remaining() != 0) {
            throw corrupt("%s surplus bytes follow %s", remaining(), what);
        }
    }

    private int advance(long length)
    {
        if (length < 0 || length > remaining()) {
            throw corrupt("data is cut short: %s bytes are needed but %s remain", Long.toUnsignedString(length), remaining());
        }
        int start = position;
        position += (int) length;
        return start;
    }
}
