package io.qfc.plugin.handle;

import com.google.common.collect.ImmutableList;
import io.airlift.slice.Slices;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.layout.RowRange;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.StatisticsCodec;
import io.trino.spi.connector.ConnectorSplit;

import java.util.Base64;
import java.util.List;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;
import static io.airlift.slice.SizeOf.estimatedSizeOf;
import static io.airlift.slice.SizeOf.instanceSize;
import static java.util.stream.Collectors.joining;

/// Rows of one or more files, among which one driver looks for the first rows of an [Ordering].
public record TopNSplit(List<Part> parts)
        implements ConnectorSplit
{
    private static final int INSTANCE_SIZE = instanceSize(TopNSplit.class);

    /// @param encodedStatistics those of the first key, in base 64
    public record Part(SplitFile file, long firstRow, long endRow, String encodedStatistics)
    {
        private static final int INSTANCE_SIZE = instanceSize(Part.class);

        public static Part of(SplitFile file, RowRange rows, ColumnStatistics firstKey)
        {
            ByteWriter out = new ByteWriter();
            StatisticsCodec.write(firstKey, out);
            return new Part(file, rows.start(), rows.end(), Base64.getEncoder().encodeToString(out.toSlice().getBytes()));
        }

        public RowRange rows()
        {
            return new RowRange(firstRow, endRow);
        }

        public ColumnStatistics firstKeyStatistics(DataType type)
        {
            return StatisticsCodec.read(type, new ByteReader(Slices.wrappedBuffer(Base64.getDecoder().decode(encodedStatistics))));
        }

        @Override
        public String toString()
        {
            return "%s, rows %s to %s".formatted(file.location(), firstRow, endRow);
        }
    }

    public TopNSplit
    {
        parts = ImmutableList.copyOf(parts);
        checkArgument(!parts.isEmpty(), "a split needs rows");
    }

    /// Sends the same rows to the same nodes, whose caches then hold their segments.
    @Override
    public Optional<String> getAffinityKey()
    {
        return Optional.of(parts.getFirst().file().location() + ":" + parts.getFirst().firstRow());
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return INSTANCE_SIZE + estimatedSizeOf(parts, part -> Part.INSTANCE_SIZE + part.file().retainedBytes() + estimatedSizeOf(part.encodedStatistics()));
    }

    @Override
    public String toString()
    {
        return parts.stream().map(Part::toString).collect(joining("; "));
    }
}
