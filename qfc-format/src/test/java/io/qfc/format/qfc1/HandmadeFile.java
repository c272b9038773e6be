package io.qfc.format.qfc1;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.container.FormatVersion;

import java.util.HexFormat;

/// Assembles version 1 files of one column and one row group that no writer would produce.
public final class HandmadeFile
{
    private HandmadeFile() {}

    /// @param chunk in hexadecimal
    /// @param statistics in hexadecimal: the part of the chunk's entry after its encoding
    public static Slice of(Qfc1Type type, long rows, String chunk, String statistics)
    {
        return of(type, rows, hex(chunk), statistics);
    }

    /// A file whose footer says nothing credible of the chunk.
    public static Slice of(Qfc1Type type, long rows, String chunk)
    {
        return of(type, rows, hex(chunk), "00 00 00 00 00");
    }

    public static Slice of(Qfc1Type type, long rows, Slice chunk, String statistics)
    {
        ByteWriter footer = new ByteWriter();
        footer.writeSlice(hex("01 01 63"));
        footer.writeByte(type.tag());
        footer.writeSlice(hex("00 01"));
        footer.writeVarint(rows);
        footer.writeVarint(1);
        footer.writeLong(4);
        footer.writeLong(chunk.length());
        footer.writeByte(0);
        footer.writeSlice(hex(statistics));
        return frame(chunk, footer.toSlice());
    }

    public static Slice frame(Slice data, Slice footer)
    {
        ByteWriter file = new ByteWriter(data.length() + footer.length() + 12);
        file.writeSlice(FormatVersion.V1.magic());
        file.writeSlice(data);
        file.writeSlice(footer);
        file.writeInt(footer.length());
        file.writeSlice(FormatVersion.V1.magic());
        return file.toSlice();
    }

    /// A copy of `file` with `bytes`, in hexadecimal, written over it at `offset`.
    public static Slice patch(Slice file, int offset, String bytes)
    {
        Slice patched = file.copy();
        patched.setBytes(offset, hex(bytes));
        return patched;
    }

    public static Slice hex(String digits)
    {
        return Slices.wrappedBuffer(HexFormat.of().parseHex(digits.replace(" ", "")));
    }
}
