package io.qfc.plugin.handle;

import io.qfc.format.layout.RowRange;
import io.trino.spi.SplitWeight;
import io.trino.spi.connector.ConnectorSplit;

import java.util.Optional;
import java.util.OptionalInt;

import static io.airlift.slice.SizeOf.instanceSize;
import static java.util.Objects.requireNonNull;

/// Some rows of one data file.
///
/// @param weight the share that they are of a full-sized split
/// @param bucket under the scan's [ScanBuckets], if it is read by bucket
public record QfcSplit(SplitFile file, long firstRow, long endRow, double weight, OptionalInt bucket)
        implements ConnectorSplit
{
    private static final int INSTANCE_SIZE = instanceSize(QfcSplit.class);
    /// Opening a file has a cost however few its rows.
    private static final double MINIMUM_WEIGHT = 0.05;

    public QfcSplit
    {
        requireNonNull(file, "file is null");
    }

    public RowRange rows()
    {
        return new RowRange(firstRow, endRow);
    }

    /// Sends the same rows to the same nodes, whose caches then hold their segments.
    @Override
    public Optional<String> getAffinityKey()
    {
        return Optional.of(file.location() + ":" + firstRow);
    }

    @Override
    public SplitWeight getSplitWeight()
    {
        return SplitWeight.fromProportion(Math.clamp(weight, MINIMUM_WEIGHT, 1));
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return INSTANCE_SIZE + file.retainedBytes();
    }

    @Override
    public String toString()
    {
        return "%s, rows %s to %s".formatted(file.location(), firstRow, endRow);
    }
}
