package io.qfc.plugin.handle;

import com.google.common.collect.ImmutableList;
import io.trino.spi.connector.ConnectorSplit;

import java.util.List;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;
import static io.airlift.slice.SizeOf.estimatedSizeOf;
import static io.airlift.slice.SizeOf.instanceSize;

/// All the input of some groups of a pushed GROUP BY. No other split has rows of these groups.
///
/// @param files those that have to be read
/// @param standIns statistics that stand in for the other files, in Base64
/// @param memoryBytes what the groups may take up before they are divided among several passes
/// @param threads how many may work on it at once, each with a table of its own
public record GroupingSplit(List<SplitFile> files, List<String> standIns, long memoryBytes, int threads)
        implements ConnectorSplit
{
    private static final int INSTANCE_SIZE = instanceSize(GroupingSplit.class);

    public GroupingSplit
    {
        files = ImmutableList.copyOf(files);
        standIns = ImmutableList.copyOf(standIns);
        checkArgument(threads > 0, "a split needs a thread");
    }

    /// Sends the same files to the same nodes, whose caches then hold their segments.
    @Override
    public Optional<String> getAffinityKey()
    {
        return files.stream().findFirst().map(SplitFile::location);
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return INSTANCE_SIZE + estimatedSizeOf(files, SplitFile::retainedBytes) + estimatedSizeOf(standIns, encoded -> estimatedSizeOf(encoded));
    }

    @Override
    public String toString()
    {
        return "groups of %s files and %s sets of statistics".formatted(files.size(), standIns.size());
    }
}
