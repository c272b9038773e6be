package io.qfc.format.qfc1;

import com.google.common.collect.Lists;
import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.bytes.Limit;
import io.qfc.format.container.FileFrame;
import io.qfc.format.container.Footer;
import io.qfc.format.layout.ChunkedLayout;
import io.qfc.format.layout.Layout;
import io.qfc.format.layout.LayoutRegistry;
import io.qfc.format.layout.StructLayout;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.Codec;
import io.qfc.format.segment.SegmentLocation;
import io.qfc.format.segment.SegmentMap;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.DistinctSketch;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

import static com.google.common.base.Preconditions.checkArgument;
import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// The footer of a version 1 file, presented as chunked rows of structs. Each chunk is a segment.
///
/// ```text
/// footer = uvar C | C x (blob name | u8 type | u8 nullable) | uvar G | G x (uvar rows | uvar C | C x entry)
/// ```
/// Nothing gives the length of an [entry][ChunkEntry], so all of the footer is parsed and checked at once.
public final class Qfc1Footer
        implements Footer
{
    /// About what the layout node of a chunk or group takes in memory.
    private static final int NODE_BYTES = 160;

    private final List<Qfc1Type> types = new ArrayList<>();
    private final List<Field> columns = new ArrayList<>();
    /// The chunks by segment id, which counts through the columns of one group after another.
    private final List<Layout> chunks = new ArrayList<>();
    private final Layout layout;
    private final long retainedBytes;

    public Qfc1Footer(FileFrame frame)
    {
        ByteReader in = new ByteReader(frame.footer());
        List<Layout> groups = new ArrayList<>();
        try {
            readColumns(in);
            long groupCount = in.readCount("the number of row groups", in.remaining());
            Limit.VERSION_1_CHUNKS.check(groupCount * Math.max(1, columns.size()));
            while (groups.size() < groupCount) {
                groups.add(readGroup(in, frame, groups.size()));
            }
        }
        catch (FormatException e) {
            throw e.in("footer");
        }
        // The root stays chunked even over one group, since that is what makes each group a split
        layout = Layout.of(ChunkedLayout.KIND, groups.stream().mapToLong(Layout::rowCount).sum(), groups);
        retainedBytes = frame.footer().length() + (long) NODE_BYTES * (columns.size() + groups.size() + chunks.size());
    }

    private void readColumns(ByteReader in)
    {
        for (int left = Limit.COLUMNS.check(in.readVarint()); left > 0; left--) {
            String name = ChunkEntry.readText(in, "the name of the column at position " + columns.size()).toStringUtf8();
            Qfc1Type type = Qfc1Type.fromTag(in.readUnsignedByte());
            types.add(type);
            columns.add(Field.of(name, type.dataType()).withNullable(in.readUnsignedByte() != 0));
        }
    }

    private Layout readGroup(ByteReader in, FileFrame frame, int group)
    {
        try {
            int rows = Limit.CHUNK_ROWS.check(in.readVarint());
            long columnCount = in.readVarint();
            if (columnCount != columns.size()) {
                throw corrupt("it has %s columns, but the file has %s", Long.toUnsignedString(columnCount), columns.size());
            }
            for (int column = 0; column < columns.size(); column++) {
                chunks.add(readChunk(in, frame, column, rows));
            }
            return Layout.of(StructLayout.STRUCT, rows, chunks.subList(chunks.size() - columns.size(), chunks.size()));
        }
        catch (FormatException e) {
            throw e.in("row group " + group);
        }
    }

    private Layout readChunk(ByteReader in, FileFrame frame, int column, int rows)
    {
        Field field = columns.get(column);
        try {
            int start = in.position();
            ChunkEntry entry = ChunkEntry.read(in);
            long fileSize = frame.dataEnd() + frame.footer().length() + FileFrame.TRAILER_BYTES;
            if (entry.offset() < 0 || entry.length() < 0 || entry.offset() > fileSize - entry.length()) {
                throw corrupt("a chunk of %s bytes at offset %s is past the end of the file", Long.toUnsignedString(entry.length()), Long.toUnsignedString(entry.offset()));
            }
            // queryforge stores the flag without enforcing it, so it stands only where the null counts bear it out
            if (!field.nullable() && (entry.nulls() != 0 || !entry.isCredible(types.get(column), rows))) {
                columns.set(column, field.withNullable(true));
            }
            return Layout.of(ChunkLayout.KIND, rows, frame.footer().slice(start, in.position() - start), List.of(chunks.size()), List.of());
        }
        catch (FormatException e) {
            throw e.in("column " + field.name());
        }
    }

    @Override
    public List<Field> columns()
    {
        return Collections.unmodifiableList(columns);
    }

    @Override
    public Schema schema()
    {
        return Schema.of(columns);
    }

    @Override
    public Layout layout()
    {
        return layout;
    }

    @Override
    public LayoutRegistry extend(LayoutRegistry layouts)
    {
        return layouts.with(ChunkLayout.KIND);
    }

    @Override
    public SegmentMap segments()
    {
        return new SegmentMap()
        {
            @Override
            public int size()
            {
                return chunks.size();
            }

            @Override
            public SegmentLocation location(int id)
            {
                // Checked only here, so that one chunk past the limit leaves the other columns readable
                ChunkEntry entry = entry(chunks.get(id));
                int length = Limit.CHUNK_BYTES.check(entry.length());
                return new SegmentLocation(entry.offset(), length, length, 1, Codec.NONE, OptionalInt.empty());
            }
        };
    }

    @Override
    public ColumnStatistics statistics(FieldPath path)
    {
        Qfc1Type type = types.get(path.column());
        ColumnStatistics merged = ColumnStatistics.EMPTY;
        for (Layout chunk : chunksOf(path)) {
            merged = merged.merge(type.dataType(), entry(chunk).statistics(type, chunk.rowCount()));
        }
        return merged;
    }

    @Override
    public Optional<DistinctSketch> distinctSketch(FieldPath path)
    {
        return Optional.empty();
    }

    /// Each chunk counts its own values, and nothing says which of them other chunks hold too, so the
    /// sum is only an upper bound. Within a chunk, too, the two zeros and unlike NaNs count apart.
    @Override
    public OptionalLong distinctUpperBound(FieldPath path)
    {
        Qfc1Type type = types.get(path.column());
        long sum = 0;
        for (Layout chunk : chunksOf(path)) {
            ChunkEntry entry = entry(chunk);
            sum += entry.isCredible(type, chunk.rowCount()) ? entry.distinct() : chunk.rowCount();
        }
        ColumnStatistics statistics = statistics(path);
        if (type != Qfc1Type.FLOAT64
                && statistics.min().boundValue().orElse(null) instanceof Scalar.Narrow(long min)
                && statistics.max().boundValue().orElse(null) instanceof Scalar.Narrow(long max)
                && Long.compareUnsigned(max - min, sum) < 0) {
            return OptionalLong.of(max - min + 1);
        }
        return OptionalLong.of(sum);
    }

    private List<Layout> chunksOf(FieldPath path)
    {
        checkArgument(path.members().isEmpty(), "version 1 has no nested field %s", path);
        return Lists.transform(layout.children(), group -> group.children().get(path.column()));
    }

    private static ChunkEntry entry(Layout chunk)
    {
        return ChunkEntry.read(new ByteReader(chunk.metadata()));
    }

    @Override
    public long retainedBytes()
    {
        return retainedBytes;
    }
}
