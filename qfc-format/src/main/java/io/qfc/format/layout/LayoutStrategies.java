package io.qfc.format.layout;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Member;
import io.qfc.format.schema.PhysicalType;

import java.util.Set;

import static com.google.common.base.Preconditions.checkArgument;

/// The standard strategies, and the parts they are composed of.
public final class LayoutStrategies
{
    /// Every multiple of this many rows is a chunk boundary in every column of [#structOfChunks].
    public static final int ALIGNMENT_ROWS = ChunkingWriter.MAX_ROWS;

    /// A lookup reads a whole chunk. Four times this size would save only 2.5% of TPC-H, in symbol tables.
    private static final long CHUNK_BYTES = 512 << 10;
    /// What a writer buffers for all columns together; wide tables get smaller chunks.
    private static final long BUFFER_BYTES = 32 << 20;

    private LayoutStrategies() {}

    /// Each column is chunked by bytes on its own, so wide values in one do not shrink another's chunks.
    public static LayoutStrategy structOfChunks()
    {
        return structOfChunks(Set.of());
    }

    /// @param bloomFields the fields that get bloom filters, each of a scalar type with an order
    public static LayoutStrategy structOfChunks(Set<FieldPath> bloomFields)
    {
        return (type, context) -> {
            long chunkBytes = Math.min(CHUNK_BYTES, BUFFER_BYTES / Math.max(1, leafCount(type)));
            return StructLayout.STRUCT.writer(type, (position, column) -> naming(column, field(chunkBytes, FieldPath.of(position), bloomFields).open(column.type(), context)));
        };
    }

    /// Groups of `groupRows` rows, each laid out by `group`.
    public static LayoutStrategy rowGroups(int groupRows, LayoutStrategy group)
    {
        checkArgument(groupRows > 0, "a row group needs at least one row");
        return (type, context) -> new RowGroupWriter(groupRows, () -> group.open(type, context));
    }

    /// One column in chunks of about `chunkBytes`, under a zone map. Structs are flattened into
    /// their members, and byte strings share dictionaries.
    public static LayoutStrategy column(long chunkBytes)
    {
        return field(chunkBytes, FieldPath.of(0), Set.of());
    }

    private static LayoutStrategy field(long chunkBytes, FieldPath path, Set<FieldPath> bloomFields)
    {
        return (type, context) -> {
            if (type instanceof DataType.Struct) {
                return StructLayout.FLAT_STRUCT.writer(type, (position, member) -> field(chunkBytes, path.child(position), bloomFields).open(member.type(), context));
            }
            WriteContext lane = context.newLane();
            LayoutWriter chunks = type.physicalType() == PhysicalType.BINARY ? new DictionaryWriter(type, lane) : new FlatChunksWriter(type, lane);
            LayoutWriter zoned = new ZonedWriter(type, lane.segments(), new ChunkingWriter(chunks, chunkBytes));
            return bloomFields.contains(path) ? new BloomWriter(type, context.segments().newLane(), zoned) : zoned;
        };
    }

    /// Each array that is written becomes one flat chunk, with no statistics.
    public static LayoutStrategy flat()
    {
        return FlatChunksWriter::new;
    }

    private static int leafCount(DataType type)
    {
        return type instanceof DataType.Struct ? type.children().stream().mapToInt(LayoutStrategies::leafCount).sum() : 1;
    }

    /// Names the column when its values are past a limit.
    private static LayoutWriter naming(Member column, LayoutWriter writer)
    {
        return new LayoutWriter()
        {
            @Override
            public void write(ColumnArray array)
            {
                try {
                    writer.write(array);
                }
                catch (FormatException e) {
                    throw e.in("column " + column.name());
                }
            }

            @Override
            public Layout finish()
            {
                try {
                    return writer.finish();
                }
                catch (FormatException e) {
                    throw e.in("column " + column.name());
                }
            }

            @Override
            public long retainedBytes()
            {
                return writer.retainedBytes();
            }
        };
    }
}
