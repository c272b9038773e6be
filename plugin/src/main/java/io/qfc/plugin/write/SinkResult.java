package io.qfc.plugin.write;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.Sketches;
import org.roaringbitmap.RoaringBitmap;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

import static io.airlift.slice.Slices.utf8Slice;

/// What one sink, or all the sinks of a statement, did: the files written, and the positions deleted by file name.
///
/// It is encoded as entries of bounded size, which can be sent in any groups and any order.
///
/// ```text
/// entry = u8 0 | blob fileBatch;  u8 1 | blob fileName | blob bitmap
/// ```
record SinkResult(FileBatch added, Map<String, RoaringBitmap> deleted)
{
    private static final int ADDED_FILES = 0;
    private static final int DELETED_ROWS = 1;

    /// An entry takes files until their statistics reach this size.
    private static final int FILE_BYTES_PER_ENTRY = 1 << 20;
    /// The size of a file's description apart from its statistics, roughly.
    private static final int FILE_OVERHEAD_BYTES = 64;
    /// A bitmap takes little more than a bit for each position that it spans, so this makes entries of about 1 MB at most.
    private static final long POSITIONS_PER_ENTRY = 1 << 23;

    static SinkResult of(FileBatch added)
    {
        return new SinkResult(added, Map.of());
    }

    /// Encodes one entry at a time, so that the whole result is never held a second time.
    void encode(Consumer<Slice> entries)
    {
        encodeFiles(entries);
        deleted.forEach((fileName, positions) -> encodePositions(fileName, positions, entries));
    }

    private void encodeFiles(Consumer<Slice> entries)
    {
        List<DataFile> files = added.files();
        int start = 0;
        long bytes = 0;
        for (int end = 1; end <= files.size(); end++) {
            bytes += FILE_OVERHEAD_BYTES + files.get(end - 1).fieldStatistics().bytes().length();
            if (bytes >= FILE_BYTES_PER_ENTRY || end == files.size()) {
                // The sketches cover all the files, so they are sent once
                FileBatch batch = new FileBatch(files.subList(start, end), start == 0 ? added.sketches() : Sketches.NONE);
                ByteWriter entry = new ByteWriter();
                entry.writeByte(ADDED_FILES);
                entry.writeBlob(batch.toBytes());
                entries.accept(entry.toSlice());
                start = end;
                bytes = 0;
            }
        }
    }

    private static void encodePositions(String fileName, RoaringBitmap positions, Consumer<Slice> entries)
    {
        if (positions.isEmpty()) {
            return;
        }
        for (long start = positions.first(); start <= positions.last(); start += POSITIONS_PER_ENTRY) {
            RoaringBitmap range = positions.selectRange(start, start + POSITIONS_PER_ENTRY);
            range.runOptimize();
            ByteBuffer bitmap = ByteBuffer.allocate(range.serializedSizeInBytes());
            range.serialize(bitmap);

            ByteWriter entry = new ByteWriter();
            entry.writeByte(DELETED_ROWS);
            entry.writeBlob(utf8Slice(fileName));
            entry.writeBlob(Slices.wrappedBuffer(bitmap.array()));
            entries.accept(entry.toSlice());
        }
    }

    /// Unites the entries of any number of results.
    static final class Decoder
    {
        private final List<FileBatch> added = new ArrayList<>();
        private final Map<String, RoaringBitmap> deleted = new HashMap<>();

        /// @param entries whole entries, one after another
        void add(Slice entries)
        {
            ByteReader in = new ByteReader(entries);
            while (in.remaining() > 0) {
                int kind = in.readUnsignedByte();
                switch (kind) {
                    case ADDED_FILES -> added.add(FileBatch.fromBytes(in.readBlob()));
                    case DELETED_ROWS -> addDeletedRows(in.readBlob().toStringUtf8(), in.readBlob());
                    default -> throw new IllegalArgumentException("Unknown kind of entry in a sink's result: " + kind);
                }
            }
        }

        private void addDeletedRows(String fileName, Slice bitmap)
        {
            RoaringBitmap positions = new RoaringBitmap();
            try {
                positions.deserialize(bitmap.toByteBuffer());
            }
            catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            deleted.computeIfAbsent(fileName, _ -> new RoaringBitmap()).or(positions);
        }

        SinkResult build()
        {
            return new SinkResult(FileBatch.merge(added), deleted);
        }
    }
}
