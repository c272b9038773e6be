package io.qfc.plugin.memory;

/// What the connector holds memory for without Trino's knowledge. The default shares add up to less than the
/// 30% of the heap that Trino leaves for all such memory.
public enum MemoryUse
{
    SEGMENT_CACHE("qfc.segment-cache.max-size"),
    FOOTER_CACHE("qfc.footer-cache.max-size"),
    METADATA_CACHE("qfc.metadata-cache-size"),
    LOOKUP_CACHE("qfc.join-pushdown.cache-size"),
    RESULT_CACHE("qfc.result-cache.max-size"),
    ROW_CHANGES("qfc.row-change-memory"),
    UPKEEP("qfc.maintenance.memory");

    private static final long MAX_DEFAULT_METADATA_BYTES = 128 << 20;

    private final String property;

    MemoryUse(String property)
    {
        this.property = property;
    }

    /// The catalog property that gives a catalog memory of its own for this.
    String property()
    {
        return property;
    }

    /// What the catalogs that do not set the property share.
    long sharedBytes(long heapBytes)
    {
        return switch (this) {
            case SEGMENT_CACHE -> heapBytes / 10;
            case FOOTER_CACHE -> heapBytes / 64;
            case METADATA_CACHE -> Math.min(heapBytes / 50, MAX_DEFAULT_METADATA_BYTES);
            case LOOKUP_CACHE -> heapBytes / 25;
            case RESULT_CACHE -> heapBytes / 64;
            case ROW_CHANGES -> heapBytes / 24;
            case UPKEEP -> heapBytes / 64;
        };
    }
}
