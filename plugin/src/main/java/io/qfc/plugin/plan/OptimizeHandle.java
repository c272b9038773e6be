package io.qfc.plugin.plan;

import io.trino.spi.connector.ConnectorTableExecuteHandle;

/// @param smallFileBytes files below this size are merged
public record OptimizeHandle(QfcWriteHandle write, long smallFileBytes)
        implements ConnectorTableExecuteHandle
{
    @Override
    public String toString()
    {
        return "optimize " + write;
    }
}
