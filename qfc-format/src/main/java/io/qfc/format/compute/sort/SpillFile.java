package io.qfc.format.compute.sort;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.bytes.Checksums;
import io.qfc.format.encoding.ArrayEncoder;
import io.qfc.format.encoding.EncodingGoal;
import io.qfc.format.encoding.EncodingRegistry;
import io.qfc.format.schema.DataType;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/// Sorted runs on a local disk. The file is deleted when it is closed. Where the system allows, it is
/// unlinked as soon as it is open, so that not even a crash leaves it behind.
///
/// ```text
/// batch = u32 length | u32 crc32c | uvar rowCount | one blob for each column, as an encoded array
/// ```
final class SpillFile
        implements Closeable
{
    private static final int HEADER_BYTES = 2 * Integer.BYTES;

    private final List<DataType> types;
    private final List<ArrayEncoder> encoders;
    private final FileChannel channel;
    private long size;

    SpillFile(Path directory, List<DataType> types)
            throws IOException
    {
        this.types = types;
        this.encoders = types.stream().map(_ -> new ArrayEncoder(EncodingRegistry.standard(), EncodingGoal.FAST)).toList();
        Path path = Files.createTempFile(Files.createDirectories(directory), "qfc-sort-", ".tmp");
        this.channel = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
    }

    long size()
    {
        return size;
    }

    long retainedBytes()
    {
        return encoders.stream().mapToLong(ArrayEncoder::retainedBytes).sum();
    }

    void append(RecordBatch batch)
            throws IOException
    {
        ByteWriter out = new ByteWriter();
        out.writeLong(0);
        out.writeVarint(batch.rowCount());
        for (int column = 0; column < types.size(); column++) {
            out.writeBlob(encoders.get(column).encode(types.get(column), batch.column(column)));
        }
        Slice bytes = out.toSlice();
        bytes.setInt(0, bytes.length() - HEADER_BYTES);
        bytes.setInt(Integer.BYTES, Checksums.crc32c(bytes.slice(HEADER_BYTES, bytes.length() - HEADER_BYTES)));
        ByteBuffer buffer = bytes.toByteBuffer();
        while (buffer.hasRemaining()) {
            size += channel.write(buffer, size);
        }
    }

    /// A batch, and the offset of the next.
    record Stored(RecordBatch batch, long end) {}

    Stored read(long offset)
            throws IOException
    {
        Slice header = read(offset, HEADER_BYTES);
        Slice bytes = read(offset + HEADER_BYTES, header.getInt(0));
        if (Checksums.crc32c(bytes) != header.getInt(Integer.BYTES)) {
            throw damaged(offset);
        }
        ByteReader in = new ByteReader(bytes);
        int rowCount = in.readCount("a spilled batch's row count", Integer.MAX_VALUE);
        List<ColumnArray> columns = new ArrayList<>();
        for (DataType type : types) {
            columns.add(EncodingRegistry.standard().open(type, rowCount, in.readBlob()).decode(0, rowCount));
        }
        return new Stored(new RecordBatch(rowCount, columns), offset + HEADER_BYTES + bytes.length());
    }

    private Slice read(long offset, int length)
            throws IOException
    {
        if (length < 0 || length > size - offset) {
            throw damaged(offset);
        }
        ByteBuffer buffer = ByteBuffer.allocate(length);
        while (buffer.hasRemaining()) {
            if (channel.read(buffer, offset + buffer.position()) < 0) {
                throw damaged(offset);
            }
        }
        return Slices.wrappedBuffer(buffer.array());
    }

    private static IOException damaged(long offset)
    {
        return new IOException("A sort's temporary file is damaged at offset " + offset);
    }

    @Override
    public void close()
            throws IOException
    {
        channel.close();
    }
}
