package io.qfc.plugin.changes;

import io.qfc.metastore.manifest.DeletionVector;
import io.qfc.plugin.plan.SplitFile;
import io.trino.spi.connector.ConnectorSplit;

import java.util.Optional;

import static io.airlift.slice.SizeOf.instanceSize;

/// A range of the [ChangedRows] of one commit.
///
/// @param version the commit's snapshot, which keeps its inserted rows from expiry
/// @param parentVersion the snapshot that keeps its deleted rows
/// @param ordinal the commit's position among those of the call that changed rows
public record ChangeSplit(SplitFile file, Optional<DeletionVector> within, long firstRow, long endRow, boolean inserted, long version, long parentVersion, long commitMillis, int ordinal)
        implements ConnectorSplit
{
    private static final int INSTANCE_SIZE = instanceSize(ChangeSplit.class);

    @Override
    public long getRetainedSizeInBytes()
    {
        return INSTANCE_SIZE + file.retainedBytes();
    }
}
