package io.qfc.plugin.plan;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.trino.spi.connector.ConnectorMergeTableHandle;
import io.trino.spi.connector.ConnectorTableHandle;

/// A DELETE, UPDATE or MERGE of the rows that `table` scans.
public record QfcMergeHandle(QfcTableHandle table, QfcWriteHandle write)
        implements ConnectorMergeTableHandle
{
    @JsonIgnore
    @Override
    public ConnectorTableHandle getTableHandle()
    {
        return table;
    }

    @Override
    public String toString()
    {
        return write.toString();
    }
}
