package io.qfc.format.qfc1;

import io.airlift.slice.Slice;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.bytes.Limit;
import io.qfc.format.bytes.UnsupportedFormatException;
import io.qfc.format.container.BodyWriter;
import io.qfc.format.container.FieldSummary;
import io.qfc.format.container.FileFrame;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Schema;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

import static com.google.common.base.Verify.verify;
import static io.airlift.slice.Slices.utf8Slice;
import static java.lang.Math.toIntExact;
import static java.util.Objects.requireNonNull;

/// Writes the row groups and the footer of a version 1 file. The bytes are those of queryforge, with
/// one exception: a group with a chunk past [Limit#CHUNK_BYTES], which qfc could not read, is divided.
public final class Qfc1BodyWriter
        implements BodyWriter
{
    private final OutputStream output;
    private final Schema schema;
    private final List<Qfc1Type> types;
    private final int groupRows;
    /// The footer's description of each group written so far.
    private final ByteWriter groups = new ByteWriter();
    private int groupCount;
    private GroupBuffer buffer;
    private long size = FileFrame.MAGIC_BYTES;

    /// @param output placed after the leading magic
    /// @throws UnsupportedFormatException if a column has a type that version 1 lacks
    public Qfc1BodyWriter(OutputStream output, Schema schema, int groupRows)
    {
        this.output = requireNonNull(output, "output is null");
        this.schema = schema;
        this.types = schema.fields().stream()
                .map(field -> Qfc1Type.of(field.storageType()).orElseThrow(() -> UnsupportedFormatException.cannotHold(1, "type " + field.type()).in("column " + field.name())))
                .toList();
        this.groupRows = groupRows;
        this.buffer = new GroupBuffer(types);
    }

    @Override
    public void write(RecordBatch batch)
    {
        int offset = 0;
        while (offset < batch.rowCount()) {
            int length = Math.min(batch.rowCount() - offset, groupRows - buffer.rowCount());
            buffer.add(batch.slice(offset, length));
            offset += length;
            if (buffer.rowCount() == groupRows || buffer.isOversized()) {
                flush();
            }
        }
    }

    private void flush()
    {
        RecordBatch group = buffer.build();
        buffer = new GroupBuffer(types);
        if (group.rowCount() > 0) {
            writeGroup(group);
        }
    }

    /// @param group as [GroupBuffer#build] makes it
    private void writeGroup(RecordBatch group)
    {
        List<ChunkEncoder> chunks = IntStream.range(0, types.size()).mapToObj(column -> newEncoder(group, column)).toList();
        long[] sizes = chunks.stream().mapToLong(ChunkEncoder::size).toArray();
        // This ends, since one value always fits a chunk
        if (Arrays.stream(sizes).anyMatch(bytes -> bytes > Limit.CHUNK_BYTES.maximum())) {
            int half = group.rowCount() / 2;
            writeGroup(recode(group.slice(0, half)));
            writeGroup(recode(group.slice(half, group.rowCount() - half)));
            return;
        }

        groupCount++;
        Limit.VERSION_1_CHUNKS.check(chunkCount());
        groups.writeVarint(group.rowCount());
        groups.writeVarint(chunks.size());
        for (int column = 0; column < chunks.size(); column++) {
            chunks.get(column).writeEntry(size, sizes[column], groups);
            Limit.FOOTER_BYTES.check(groups.size());
            ByteWriter chunk = new ByteWriter(toIntExact(sizes[column]));
            chunks.get(column).writeChunk(chunk);
            verify(chunk.size() == sizes[column], "a chunk has %s bytes, not %s", chunk.size(), sizes[column]);
            append(chunk.toSlice());
        }
    }

    private ChunkEncoder newEncoder(RecordBatch group, int column)
    {
        try {
            return new ChunkEncoder(types.get(column), (DictionaryArray) group.column(column));
        }
        catch (FormatException e) {
            throw e.in("column " + schema.field(column).name());
        }
    }

    private RecordBatch recode(RecordBatch rows)
    {
        GroupBuffer part = new GroupBuffer(types);
        part.add(rows);
        return part.build();
    }

    private void append(Slice bytes)
    {
        try {
            output.write(bytes.byteArray(), bytes.byteArrayOffset(), bytes.length());
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        size += bytes.length();
    }

    private long chunkCount()
    {
        return (long) groupCount * Math.max(1, types.size());
    }

    @Override
    public Slice finish(Map<FieldPath, FieldSummary> summaries)
    {
        flush();
        ByteWriter footer = new ByteWriter();
        footer.writeVarint(schema.size());
        for (int column = 0; column < schema.size(); column++) {
            footer.writeBlob(utf8Slice(schema.field(column).name()));
            footer.writeByte(types.get(column).tag());
            footer.writeByte(schema.field(column).nullable() ? 1 : 0);
        }
        footer.writeVarint(groupCount);
        footer.writeSlice(groups.toSlice());
        return footer.toSlice();
    }

    @Override
    public boolean isNearlyFull()
    {
        return chunkCount() > Limit.VERSION_1_CHUNKS.maximum() / 4 || groups.size() > Limit.FOOTER_BYTES.maximum() / 4;
    }

    @Override
    public long size()
    {
        return size;
    }

    @Override
    public long retainedBytes()
    {
        return buffer.retainedBytes() + groups.retainedBytes();
    }
}
