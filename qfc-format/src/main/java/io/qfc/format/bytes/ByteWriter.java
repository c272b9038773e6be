package io.qfc.format.bytes;

import io.airlift.slice.DynamicSliceOutput;
import io.airlift.slice.Slice;

/// A growing buffer that writes what [ByteReader] reads.
public final class ByteWriter
{
    private final DynamicSliceOutput output;

    public ByteWriter()
    {
        this(64);
    }

    public ByteWriter(int expectedBytes)
    {
        output = new DynamicSliceOutput(expectedBytes);
    }

    public int size()
    {
        return output.size();
    }

    public long retainedBytes()
    {
        return output.getRetainedSize();
    }

    public void writeByte(int value)
    {
        output.writeByte(value);
    }

    public void writeInt(int value)
    {
        output.writeInt(value);
    }

    public void writeLong(long value)
    {
        output.writeLong(value);
    }

    public void writeVarint(long value)
    {
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            output.writeByte((int) rest | 0x80);
            rest >>>= 7;
        }
        output.writeByte((int) rest);
    }

    /// The number of bytes that [#writeVarint] writes.
    public static int varintBytes(long value)
    {
        return (Long.SIZE + 6 - Long.numberOfLeadingZeros(value | 1)) / 7;
    }

    public void writeSignedVarint(long value)
    {
        writeVarint((value << 1) ^ (value >> 63));
    }

    public void writeSlice(Slice bytes)
    {
        output.writeBytes(bytes);
    }

    public void writeBlob(Slice bytes)
    {
        writeVarint(bytes.length());
        writeSlice(bytes);
    }

    /// A view of the bytes written so far.
    public Slice toSlice()
    {
        return output.slice();
    }
}
