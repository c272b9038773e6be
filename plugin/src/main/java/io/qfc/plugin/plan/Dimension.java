package io.qfc.plugin.plan;

import com.google.common.collect.ImmutableList;

import java.util.List;
import java.util.stream.Stream;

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

    public long retainedBytes()
    {
        long expressionBytes = Stream.concat(keys.stream(), columns.stream()).mapToLong(column -> column.expression().retainedBytes()).sum();
        long joinBytes = scan.joins().stream().mapToLong(join -> join.dimension().retainedBytes()).sum();
        return scan.filter().retainedBytes() + expressionBytes + estimatedSizeOf(files, SplitFile::retainedBytes) + joinBytes;
    }

    @Override
    public String toString()
    {
        boolean isWholeTable = scan.filter().equals(ScanFilter.ALL) && scan.joins().isEmpty() && !distinct;
        return isWholeTable ? scan.toString() : "(%s%s)".formatted(distinct ? "DISTINCT " : "", scan);
    }
}
