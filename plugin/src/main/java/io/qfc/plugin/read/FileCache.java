package io.qfc.plugin.read;

import com.google.inject.Inject;
import io.airlift.slice.Slice;
import io.qfc.format.file.QfcFile;
import io.qfc.format.segment.SegmentCache;
import io.qfc.plugin.memory.ByteBoundedCache;
import io.qfc.plugin.memory.CatalogMemory;
import io.qfc.plugin.memory.MemoryConfig;
import io.qfc.plugin.memory.MemoryUse;
import io.qfc.plugin.plan.SplitFile;
import org.weakref.jmx.Managed;
import org.weakref.jmx.Nested;

import java.util.function.Supplier;

/// A catalog's footers and segments on one node. A data file never changes, so nothing here goes stale.
///
/// Catalogs may share the memory of a cache, and its counters, but never an entry: the same location can be another file to another catalog.
public final class FileCache
{
    private final ByteBoundedCache<FileKey, QfcFile> footers;
    private final ByteBoundedCache<SegmentKey, Slice> segments;

    @Inject
    public FileCache(MemoryConfig config, CatalogMemory memory)
    {
        footers = memory.pool(MemoryUse.FOOTER_CACHE, config.getFooterCacheSize(), bytes -> new ByteBoundedCache<>(bytes, QfcFile::retainedBytes));
        segments = memory.pool(MemoryUse.SEGMENT_CACHE, config.getSegmentCacheSize(), bytes -> new ByteBoundedCache<>(bytes, Slice::getRetainedSize));
        memory.onRelease(() -> {
            footers.removeIf(key -> key.owner() == this);
            segments.removeIf(key -> key.file().owner() == this);
        });
    }

    QfcFile footer(SplitFile file, Supplier<QfcFile> loader)
    {
        return footers.get(keyOf(file), loader);
    }

    SegmentCache segmentsOf(SplitFile file)
    {
        FileKey key = keyOf(file);
        return new SegmentCache()
        {
            @Override
            public boolean contains(int id)
            {
                return segments.contains(new SegmentKey(key, id));
            }

            @Override
            public Slice get(int id, Supplier<Slice> loader)
            {
                return segments.get(new SegmentKey(key, id), loader);
            }
        };
    }

    @Managed
    @Nested
    public ByteBoundedCache<?, ?> getFooters()
    {
        return footers;
    }

    @Managed
    @Nested
    public ByteBoundedCache<?, ?> getSegments()
    {
        return segments;
    }

    private FileKey keyOf(SplitFile file)
    {
        return new FileKey(this, file.location(), file.name(), file.sizeBytes());
    }

    private record FileKey(FileCache owner, String location, String name, long sizeBytes) {}

    private record SegmentKey(FileKey file, int id) {}
}
