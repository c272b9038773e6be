package io.qfc.format.segment;

import io.airlift.slice.Slice;
import io.qfc.format.bytes.Checksums;

import java.util.OptionalInt;

/// Where and how a segment is stored in a file.
///
/// @param length the stored size
/// @param decodedLength the size after decompression
/// @param alignment a power of two that divides `offset`
/// @param checksum CRC32C of the stored bytes; version 1 files have none
public record SegmentLocation(long offset, int length, int decodedLength, int alignment, Codec codec, OptionalInt checksum)
{
    long end()
    {
        return offset + length;
    }

    /// Verifies and decompresses the stored bytes.
    Slice decode(Slice stored)
    {
        checksum.ifPresent(expected -> Checksums.verify(stored, expected));
        return codec.decompress(stored, decodedLength);
    }
}
