package io.qfc.plugin.plan;

import com.google.common.collect.ImmutableList;

import java.util.List;

import static io.airlift.slice.SizeOf.estimatedSizeOf;
import static java.util.Objects.requireNonNull;

/// The small side of a [Join]: all that a node needs to read it. Equal dimensions have equal rows, so this is also the key
/// of their cache.
///
/// @param files those of the scan's snapshot that its filter does not rule out
/// @param columns those that the query reads, apart from keys whose values the large side has too
/// @param distinct whether rows with equal keys count as one
public record Dimension(Plan.Scan scan, List<SplitFile> files, List<QfcColumnHandle.FromFields> keys, List<QfcColumnHandle.FromFields> columns, boolean distinct)
{
    public Dimension
    {
        requireNonNull(scan, "scan is null");
        files = ImmutableList.copyOf(files);
        keys = ImmutableList.copyOf(keys);
        columns = ImmutableList.copyOf(columns);
    }

    /// Counts the list of files, and a guess for the rest.
    public long retainedBytes()
    {
        long filterValues = scan.filter().domain().getRetainedSizeInBytes(_ -> 0);
        return filterValues + estimatedSizeOf(files, SplitFile::retainedBytes) + scan.joins().stream().mapToLong(join -> join.dimension().retainedBytes()).sum();
    }

    @Override
    public String toString()
    {
        boolean isWholeTable = scan.filter().equals(ScanFilter.ALL) && scan.joins().isEmpty() && !distinct;
        return isWholeTable ? scan.toString() : "(%s%s)".formatted(distinct ? "DISTINCT " : "", scan);
    }
}
