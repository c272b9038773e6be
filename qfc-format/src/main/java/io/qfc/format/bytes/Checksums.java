package io.qfc.format.bytes;

import io.airlift.slice.Slice;

import java.util.zip.CRC32C;

import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// The CRC32C that guards stored bytes.
public final class Checksums
{
    private Checksums() {}

    public static int crc32c(Slice bytes)
    {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes.byteArray(), bytes.byteArrayOffset(), bytes.length());
        return (int) checksum.getValue();
    }

    public static void verify(Slice bytes, int expected)
    {
        int actual = crc32c(bytes);
        if (actual != expected) {
            throw corrupt("checksum mismatch: the bytes give %08x but %08x is recorded", actual, expected);
        }
    }
}
