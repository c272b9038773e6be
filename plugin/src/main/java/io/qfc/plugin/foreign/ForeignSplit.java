package io.qfc.plugin.foreign;

import io.trino.spi.connector.ConnectorSplit;

import static io.airlift.slice.SizeOf.instanceSize;

/// Some whole records of a text file, or the row groups of a Parquet file that start within a range.
///
/// @param firstLine the number of the line at `start`, in text
public record ForeignSplit(ForeignFile file, long start, long end, long firstLine)
        implements ConnectorSplit
{
    private static final int INSTANCE_SIZE = instanceSize(ForeignSplit.class);

    /// The splits of a file share its description with the table's handle.
    @Override
    public long getRetainedSizeInBytes()
    {
        return INSTANCE_SIZE;
    }
}
