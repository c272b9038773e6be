package io.qfc.format.segment;

import io.airlift.slice.Slice;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.bytes.Limit;

import java.util.List;
import java.util.OptionalInt;

import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// The stored segment map. Entries have one size, so that one is found without parsing the others.
///
/// ```text
/// entry = u64 offset | u32 length | u32 decodedLength | u32 crc32c | u8 codec | u8 log2(alignment)
/// ```
public final class PackedSegmentMap
        implements SegmentMap
{
    private static final int ENTRY_BYTES = 22;

    private final Slice entries;
    private final long dataEnd;

    /// @param dataEnd the file offset that no segment may pass
    public PackedSegmentMap(Slice entries, long dataEnd)
    {
        if (entries.length() % ENTRY_BYTES != 0) {
            throw corrupt("the segment map's %s bytes are no whole number of entries", entries.length());
        }
        this.entries = entries;
        this.dataEnd = dataEnd;
    }

    public static Slice pack(List<SegmentLocation> locations)
    {
        ByteWriter out = new ByteWriter(locations.size() * ENTRY_BYTES);
        for (SegmentLocation location : locations) {
            out.writeLong(location.offset());
            out.writeInt(location.length());
            out.writeInt(location.decodedLength());
            out.writeInt(location.checksum().orElseThrow());
            out.writeByte(location.codec().id());
            out.writeByte(Integer.numberOfTrailingZeros(location.alignment()));
        }
        return out.toSlice();
    }

    @Override
    public int size()
    {
        return entries.length() / ENTRY_BYTES;
    }

    @Override
    public SegmentLocation location(int id)
    {
        if (id < 0 || id >= size()) {
            throw corrupt("segment %s is named, but the file has %s segments", id, size());
        }
        ByteReader in = new ByteReader(entries.slice(id * ENTRY_BYTES, ENTRY_BYTES));
        long offset = in.readLong();
        int length = Limit.CHUNK_BYTES.check(Integer.toUnsignedLong(in.readInt()));
        int decodedLength = Limit.CHUNK_BYTES.check(Integer.toUnsignedLong(in.readInt()));
        int checksum = in.readInt();
        Codec codec = Codec.fromId(in.readUnsignedByte());
        int alignmentLog = in.readUnsignedByte();
        if (offset < 0 || offset > dataEnd - length) {
            throw corrupt("segment %s has %s bytes at offset %s, but data ends at %s", id, length, Long.toUnsignedString(offset), dataEnd);
        }
        if (alignmentLog > Math.min(Long.numberOfTrailingZeros(offset), 30)) {
            throw corrupt("segment %s at offset %s is not aligned to 2^%s bytes", id, offset, alignmentLog);
        }
        return new SegmentLocation(offset, length, decodedLength, 1 << alignmentLog, codec, OptionalInt.of(checksum));
    }
}
