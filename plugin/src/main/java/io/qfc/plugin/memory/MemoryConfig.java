package io.qfc.plugin.memory;

import io.airlift.configuration.Config;
import io.airlift.configuration.ConfigDescription;
import io.airlift.units.DataSize;
import io.airlift.units.MinDataSize;
import org.jspecify.annotations.Nullable;

import java.util.Optional;

/// The catalog properties that give a catalog memory of its own, in place of its share in the [ServerMemory].
public final class MemoryConfig
{
    private Optional<DataSize> segmentCacheSize = Optional.empty();
    private Optional<DataSize> footerCacheSize = Optional.empty();
    private Optional<DataSize> metadataCacheSize = Optional.empty();
    private Optional<DataSize> lookupCacheSize = Optional.empty();
    private Optional<DataSize> resultCacheSize = Optional.empty();
    private Optional<DataSize> upkeepMemory = Optional.empty();
    private Optional<DataSize> rowChangeMemory = Optional.empty();

    public Optional<DataSize> getSegmentCacheSize()
    {
        return segmentCacheSize;
    }

    @Config("qfc.segment-cache.max-size")
    @ConfigDescription("Heap that each node may use for this catalog's verified, decompressed segments; 0B turns the cache off")
    public MemoryConfig setSegmentCacheSize(@Nullable DataSize segmentCacheSize)
    {
        this.segmentCacheSize = Optional.ofNullable(segmentCacheSize);
        return this;
    }

    public Optional<DataSize> getFooterCacheSize()
    {
        return footerCacheSize;
    }

    @Config("qfc.footer-cache.max-size")
    @ConfigDescription("Heap that each node may use for the footers of this catalog's data files; 0B turns the cache off")
    public MemoryConfig setFooterCacheSize(@Nullable DataSize footerCacheSize)
    {
        this.footerCacheSize = Optional.ofNullable(footerCacheSize);
        return this;
    }

    public Optional<DataSize> getLookupCacheSize()
    {
        return lookupCacheSize;
    }

    @Config("qfc.join-pushdown.cache-size")
    @ConfigDescription("Heap that each node may use for the small sides of this catalog's joins")
    public MemoryConfig setLookupCacheSize(@Nullable DataSize lookupCacheSize)
    {
        this.lookupCacheSize = Optional.ofNullable(lookupCacheSize);
        return this;
    }

    public Optional<DataSize> getResultCacheSize()
    {
        return resultCacheSize;
    }

    @Config("qfc.result-cache.max-size")
    @ConfigDescription("Heap that each node may use for what this catalog's aggregations have computed for each file; 0B turns the cache off")
    public MemoryConfig setResultCacheSize(@Nullable DataSize resultCacheSize)
    {
        this.resultCacheSize = Optional.ofNullable(resultCacheSize);
        return this;
    }

    public Optional<DataSize> getMetadataCacheSize()
    {
        return metadataCacheSize;
    }

    @Config("qfc.metadata-cache-size")
    @ConfigDescription("Heap for this catalog's cached snapshots and lists of files")
    public MemoryConfig setMetadataCacheSize(@Nullable DataSize metadataCacheSize)
    {
        this.metadataCacheSize = Optional.ofNullable(metadataCacheSize);
        return this;
    }

    public Optional<@MinDataSize("1MB") DataSize> getRowChangeMemory()
    {
        return rowChangeMemory;
    }

    @Config("qfc.row-change-memory")
    @ConfigDescription("Heap that the writers of this catalog's UPDATE and MERGE statements share on a node")
    public MemoryConfig setRowChangeMemory(@Nullable DataSize rowChangeMemory)
    {
        this.rowChangeMemory = Optional.ofNullable(rowChangeMemory);
        return this;
    }

    public Optional<@MinDataSize("1MB") DataSize> getUpkeepMemory()
    {
        return upkeepMemory;
    }

    @Config("qfc.maintenance.memory")
    @ConfigDescription("Heap in which the coordinator compacts this catalog's tables")
    public MemoryConfig setUpkeepMemory(@Nullable DataSize upkeepMemory)
    {
        this.upkeepMemory = Optional.ofNullable(upkeepMemory);
        return this;
    }
}
