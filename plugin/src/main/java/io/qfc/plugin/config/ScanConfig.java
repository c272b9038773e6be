package io.qfc.plugin.config;

import io.airlift.configuration.Config;
import io.airlift.configuration.ConfigDescription;
import io.airlift.units.DataSize;
import io.airlift.units.Duration;
import io.airlift.units.MinDataSize;

import static io.airlift.units.DataSize.Unit.MEGABYTE;
import static java.util.concurrent.TimeUnit.SECONDS;

/// The catalog properties that bear on reading.
public final class ScanConfig
{
    private DataSize segmentCacheSize = DataSize.ofBytes(Runtime.getRuntime().maxMemory() / 10);
    private DataSize footerCacheSize = DataSize.ofBytes(Runtime.getRuntime().maxMemory() / 50);
    private DataSize maxSplitSize = DataSize.of(32, MEGABYTE);
    private Duration dynamicFilteringWaitTimeout = new Duration(1, SECONDS);
    private boolean memoryMappingEnabled;

    public DataSize getSegmentCacheSize()
    {
        return segmentCacheSize;
    }

    @Config("qfc.segment-cache.max-size")
    @ConfigDescription("Heap that each node may use for verified, decompressed segments; 0B turns the cache off")
    public ScanConfig setSegmentCacheSize(DataSize segmentCacheSize)
    {
        this.segmentCacheSize = segmentCacheSize;
        return this;
    }

    public DataSize getFooterCacheSize()
    {
        return footerCacheSize;
    }

    @Config("qfc.footer-cache.max-size")
    @ConfigDescription("Heap that each node may use for the footers of data files; 0B turns the cache off")
    public ScanConfig setFooterCacheSize(DataSize footerCacheSize)
    {
        this.footerCacheSize = footerCacheSize;
        return this;
    }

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
}
