package io.qfc.plugin.plan;

import io.trino.spi.connector.ConnectorInsertTableHandle;

/// A refresh of a materialized view.
///
/// @param incremental whether the rows written are to be added to the stored ones, and not to replace them
public record RefreshHandle(QfcWriteHandle write, boolean incremental)
        implements ConnectorInsertTableHandle
{
    @Override
    public String toString()
    {
        return "refresh " + write;
    }
}
