package io.qfc.format.container;

import io.airlift.slice.Slice;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.bytes.Limit;
import io.qfc.format.bytes.UnsupportedFormatException;
import io.qfc.format.segment.ByteSource;

import java.io.IOException;
import java.io.OutputStream;
import java.util.OptionalInt;

import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// The outside of a file of either version:
///
/// ```text
/// magic | data | footer | u32 footerLength | magic
/// ```
///
/// @param dataEnd the offset of the footer
public record FileFrame(FormatVersion version, Slice footer, long dataEnd)
{
    public static final int MAGIC_BYTES = 4;
    /// What follows the footer.
    public static final int TRAILER_BYTES = Integer.BYTES + MAGIC_BYTES;

    private static final int DEFAULT_TAIL_BYTES = 64 << 10;

    /// Reads the frame in at most two requests, and in one if `footerLength` is given and right.
    /// The leading magic is checked only where that takes no request beyond those.
    public static FileFrame read(ByteSource source, OptionalInt footerLength)
            throws IOException
    {
        long size = source.length();
        if (size < MAGIC_BYTES + TRAILER_BYTES) {
            throw corrupt("not a qfc file: it has only %s bytes", size);
        }
        long wanted = footerLength.isPresent() ? Limit.FOOTER_BYTES.check(footerLength.orElseThrow()) + TRAILER_BYTES : DEFAULT_TAIL_BYTES;
        int tailLength = (int) (size <= DEFAULT_TAIL_BYTES ? size : Math.min(size, wanted));
        Slice tail = source.read(size - tailLength, tailLength);

        FormatVersion version = versionOf(tail.slice(tailLength - MAGIC_BYTES, MAGIC_BYTES));
        long length = tail.getUnsignedInt(tailLength - TRAILER_BYTES);
        long dataEnd = size - TRAILER_BYTES - length;
        if (dataEnd < MAGIC_BYTES) {
            throw corrupt("the footer length is %s bytes, but the file has only %s", length, size);
        }
        int checkedLength = Limit.FOOTER_BYTES.check(length);
        if (checkedLength > tailLength - TRAILER_BYTES) {
            return new FileFrame(version, source.read(dataEnd, checkedLength), dataEnd);
        }
        if (tailLength == size || footerLength.isEmpty()) {
            checkLeadingMagic(version, tailLength == size ? tail.slice(0, MAGIC_BYTES) : source.read(0, MAGIC_BYTES));
        }
        return new FileFrame(version, tail.copy(tailLength - TRAILER_BYTES - checkedLength, checkedLength), dataEnd);
    }

    public static void checkLeadingMagic(FormatVersion version, Slice head)
    {
        if (!head.equals(version.magic())) {
            throw corrupt("the file does not start with the magic %s", version.magic().toStringAscii());
        }
    }

    private static FormatVersion versionOf(Slice magic)
    {
        int number = magic.getByte(MAGIC_BYTES - 1) - '0';
        if (!magic.slice(0, MAGIC_BYTES - 1).equals(utf8Slice("QFC")) || number < 1 || number > 9) {
            throw corrupt("the file does not end with a qfc magic: it is truncated, or not a qfc file");
        }
        return FormatVersion.of(number).orElseThrow(() -> UnsupportedFormatException.unknown("format version", number));
    }

    /// Writes the footer and all that follows it.
    public static void writeTail(OutputStream output, FormatVersion version, Slice footer)
            throws IOException
    {
        ByteWriter tail = new ByteWriter(Limit.FOOTER_BYTES.check(footer.length()) + TRAILER_BYTES);
        tail.writeSlice(footer);
        tail.writeInt(footer.length());
        tail.writeSlice(version.magic());
        output.write(tail.toSlice().getBytes());
    }
}
