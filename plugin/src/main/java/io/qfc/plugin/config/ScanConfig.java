package io.qfc.plugin.config;

import io.airlift.configuration.Config;
import io.airlift.configuration.ConfigDescription;
import io.airlift.units.DataSize;
import io.airlift.units.Duration;
import io.airlift.units.MaxDataSize;
import io.airlift.units.MinDataSize;

import static io.airlift.units.DataSize.Unit.MEGABYTE;
import static java.util.concurrent.TimeUnit.SECONDS;

/// The catalog properties that bear on reading.
public final class ScanConfig
{
    private DataSize maxSplitSize = DataSize.of(32, MEGABYTE);
    private Duration dynamicFilteringWaitTimeout = new Duration(1, SECONDS);
    private boolean memoryMappingEnabled;
    private boolean warmUpEnabled = true;
    private DataSize maxDimensionSize = DataSize.of(64, MEGABYTE);

    @MinDataSize("1kB")
    public DataSize getMaxSplitSize()
    {
        return maxSplitSize;
    }

    @Config("qfc.max-split-size")
    @ConfigDescription("Stored size above which a file is read by several splits")
    public ScanConfig setMaxSplitSize(DataSize maxSplitSize)
    {
        this.maxSplitSize = maxSplitSize;
        return this;
    }

    public Duration getDynamicFilteringWaitTimeout()
    {
        return dynamicFilteringWaitTimeout;
    }

    @Config("qfc.dynamic-filtering.wait-timeout")
    @ConfigDescription("How long split generation waits for dynamic filters")
    public ScanConfig setDynamicFilteringWaitTimeout(Duration dynamicFilteringWaitTimeout)
    {
        this.dynamicFilteringWaitTimeout = dynamicFilteringWaitTimeout;
        return this;
    }

    @MaxDataSize("1GB")
    public DataSize getMaxDimensionSize()
    {
        return maxDimensionSize;
    }

    @Config("qfc.join-pushdown.max-dimension-size")
    @ConfigDescription("Size in memory of the keys and columns of a join's small side, above which the join stays with the engine")
    public ScanConfig setMaxDimensionSize(DataSize maxDimensionSize)
    {
        this.maxDimensionSize = maxDimensionSize;
        return this;
    }

    public boolean isMemoryMappingEnabled()
    {
        return memoryMappingEnabled;
    }

    @Config("qfc.memory-mapping-enabled")
    @ConfigDescription("Read local files through a memory mapping instead of system calls")
    public ScanConfig setMemoryMappingEnabled(boolean memoryMappingEnabled)
    {
        this.memoryMappingEnabled = memoryMappingEnabled;
        return this;
    }

    public boolean isWarmUpEnabled()
    {
        return warmUpEnabled;
    }

    @Config("qfc.warm-up-enabled")
    @ConfigDescription("Scan generated rows for a few seconds when the catalog starts, so that the first queries find the code compiled")
    public ScanConfig setWarmUpEnabled(boolean warmUpEnabled)
    {
        this.warmUpEnabled = warmUpEnabled;
        return this;
    }
}
