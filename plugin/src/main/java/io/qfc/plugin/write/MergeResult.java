package io.qfc.plugin.write;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.metastore.manifest.FileBatch;
import org.roaringbitmap.RoaringBitmap;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

import static io.airlift.slice.Slices.utf8Slice;

/// What one merge sink did: the files it wrote, and the positions it deleted by file name.
///
/// ```text
/// blob files | (blob name | blob bitmap)*
/// ```
record MergeResult(FileBatch added, Map<String, RoaringBitmap> deleted)
{
    Slice toBytes()
    {
        ByteWriter out = new ByteWriter();
        out.writeBlob(added.toBytes());
        deleted.forEach((name, positions) -> {
            positions.runOptimize();
            ByteBuffer bitmap = ByteBuffer.allocate(positions.serializedSizeInBytes());
            positions.serialize(bitmap);
            out.writeBlob(utf8Slice(name));
            out.writeBlob(Slices.wrappedBuffer(bitmap.array()));
        });
        return out.toSlice();
    }

    static MergeResult fromBytes(Slice bytes)
            throws IOException
    {
        ByteReader in = new ByteReader(bytes);
        FileBatch added = FileBatch.fromBytes(in.readBlob());
        Map<String, RoaringBitmap> deleted = new HashMap<>();
        while (in.remaining() > 0) {
            RoaringBitmap positions = new RoaringBitmap();
            deleted.put(in.readBlob().toStringUtf8(), positions);
            positions.deserialize(in.readBlob().toByteBuffer());
        }
        return new MergeResult(added, deleted);
    }
}
