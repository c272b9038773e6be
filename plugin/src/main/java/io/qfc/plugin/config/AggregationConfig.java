package io.qfc.plugin.config;

import io.airlift.configuration.Config;
import io.airlift.configuration.ConfigDescription;
import io.airlift.units.DataSize;
import io.airlift.units.MinDataSize;
import jakarta.validation.constraints.Min;

import static io.airlift.units.DataSize.Unit.MEGABYTE;

/// The catalog properties that bear on pushed aggregations.
public final class AggregationConfig
{
    private DataSize maxMemory = DataSize.ofBytes(Math.min(Runtime.getRuntime().maxMemory() / 16, DataSize.of(128, MEGABYTE).toBytes()));
    private long maxSingleNodeRows = 64_000_000;
    private int threads = Runtime.getRuntime().availableProcessors();

    @MinDataSize("1MB")
    public DataSize getMaxMemory()
    {
        return maxMemory;
    }

    @Config("qfc.aggregation.max-memory")
    @ConfigDescription("Heap that the groups of a query's pushed aggregations may take on a node")
    public AggregationConfig setMaxMemory(DataSize maxMemory)
    {
        this.maxMemory = maxMemory;
        return this;
    }

    @Min(0)
    public long getMaxSingleNodeRows()
    {
        return maxSingleNodeRows;
    }

    @Config("qfc.aggregation.max-single-node-rows")
    @ConfigDescription("Rows that one node may aggregate alone although others could share the work")
    public AggregationConfig setMaxSingleNodeRows(long maxSingleNodeRows)
    {
        this.maxSingleNodeRows = maxSingleNodeRows;
        return this;
    }

    @Min(1)
    public int getThreads()
    {
        return threads;
    }

    @Config("qfc.aggregation.threads")
    @ConfigDescription("Threads on each node that all pushed aggregations share")
    public AggregationConfig setThreads(int threads)
    {
        this.threads = threads;
        return this;
    }
}
