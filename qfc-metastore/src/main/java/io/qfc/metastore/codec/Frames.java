package io.qfc.metastore.codec;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.bytes.ByteWriter;

import java.util.HexFormat;

import static io.qfc.format.bytes.Checksums.crc32c;
import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// The two checksummed frames. Each CRC32C covers the bytes of the body, exactly as stored.
///
/// ```text
/// JSON   = {"crc32c":"<8 lower-case hexadecimal digits>","entry":<body>}
/// binary = 4 bytes of magic | body | u32 crc32c
/// ```
public final class Frames
{
    private static final int JSON_PREFIX_BYTES = jsonPrefix(Slices.EMPTY_SLICE).length();

    private Frames() {}

    public static Slice frameJson(Slice body)
    {
        ByteWriter out = new ByteWriter(JSON_PREFIX_BYTES + body.length() + 1);
        out.writeSlice(jsonPrefix(body));
        out.writeSlice(body);
        out.writeByte('}');
        return out.toSlice();
    }

    public static Slice unframeJson(Slice file)
    {
        checkLength(file, JSON_PREFIX_BYTES + 1);
        Slice body = file.slice(JSON_PREFIX_BYTES, file.length() - JSON_PREFIX_BYTES - 1);
        checkMatch(file.slice(0, JSON_PREFIX_BYTES).equals(jsonPrefix(body)) && file.getByte(file.length() - 1) == '}');
        return body;
    }

    public static Slice frame(String magic, Slice body)
    {
        ByteWriter out = new ByteWriter(body.length() + 2 * Integer.BYTES);
        out.writeSlice(Slices.utf8Slice(magic));
        out.writeSlice(body);
        out.writeInt(crc32c(body));
        return out.toSlice();
    }

    /// @param expected the checksum that the referrer recorded, which tells the file from any other intact one
    public static Slice unframe(String magic, Slice file, int expected)
    {
        checkLength(file, 2 * Integer.BYTES);
        Slice body = file.slice(Integer.BYTES, file.length() - 2 * Integer.BYTES);
        checkMatch(file.slice(0, Integer.BYTES).equals(Slices.utf8Slice(magic)) && checksumOf(file) == expected && crc32c(body) == expected);
        return body;
    }

    /// The checksum stored in a binary frame.
    public static int checksumOf(Slice file)
    {
        return file.getInt(file.length() - Integer.BYTES);
    }

    private static Slice jsonPrefix(Slice body)
    {
        return Slices.utf8Slice("{\"crc32c\":\"" + HexFormat.of().toHexDigits(crc32c(body)) + "\",\"entry\":");
    }

    private static void checkLength(Slice file, int minimum)
    {
        if (file.length() < minimum) {
            throw corrupt("it is cut short at %s bytes", file.length());
        }
    }

    private static void checkMatch(boolean matches)
    {
        if (!matches) {
            throw corrupt("its checksum does not match");
        }
    }
}
