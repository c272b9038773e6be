package io.qfc.plugin.write.partitioning;

import com.google.common.collect.ImmutableList;
import io.qfc.metastore.definition.PartitionField;
import io.trino.spi.connector.ConnectorPartitioningHandle;

import java.util.List;
import java.util.OptionalInt;

import static java.util.stream.Collectors.joining;

/// Spreads rows by transforms of some channels. It names no table, so tables that are bucketed alike have equal handles.
public record QfcPartitioningHandle(List<Part> parts)
        implements ConnectorPartitioningHandle
{
    /// The most buckets that the engine will assign to nodes. Rows of a table with more are spread by a hash of their bucket.
    public static final int MAX_ENGINE_BUCKETS = 999_999;

    /// @param path a channel, followed by the positions of row fields within it
    public record Part(List<Integer> path, PartitionField.Transform transform, int argument)
    {
        public Part
        {
            path = ImmutableList.copyOf(path);
        }

        @Override
        public String toString()
        {
            return transform.takesArgument() ? "%s(%s)".formatted(transform, argument) : transform.toString();
        }
    }

    public QfcPartitioningHandle
    {
        parts = ImmutableList.copyOf(parts);
    }

    /// Into so many buckets by the one channel.
    public static QfcPartitioningHandle buckets(int count)
    {
        return new QfcPartitioningHandle(List.of(new Part(List.of(0), PartitionField.Transform.BUCKET, count)));
    }

    /// Present if this is a handle of [#buckets], and the engine can work with that many.
    public OptionalInt bucketCount()
    {
        int count = parts.getFirst().argument();
        return count <= MAX_ENGINE_BUCKETS && equals(buckets(count)) ? OptionalInt.of(count) : OptionalInt.empty();
    }

    @Override
    public String toString()
    {
        return parts.stream().map(Part::toString).collect(joining(", "));
    }
}
