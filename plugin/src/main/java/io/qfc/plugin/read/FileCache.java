package io.qfc.plugin.read;

import com.google.inject.Inject;
import io.airlift.slice.Slice;
import io.qfc.format.file.QfcFile;
import io.qfc.format.segment.SegmentCache;
import io.qfc.plugin.config.ScanConfig;
import io.qfc.plugin.handle.SplitFile;
import org.weakref.jmx.Managed;
import org.weakref.jmx.Nested;

import java.util.function.Supplier;

/// A node's footers and segments. A data file never changes, so nothing here goes stale.
public final class FileCache
{
    private final ByteBoundedCache<FileKey, QfcFile> footers;
    private final ByteBoundedCache<SegmentKey, Slice> segments;

    @Inject
    public FileCache(ScanConfig config)
    {
        footers = new ByteBoundedCache<>(config.getFooterCacheSize(), QfcFile::retainedBytes);
        segments = new ByteBoundedCache<>(config.getSegmentCacheSize(), Slice::getRetainedSize);
    }

    QfcFile footer(SplitFile file, Supplier<QfcFile> loader)
    {
        return footers.get(FileKey.of(file), loader);
    }

    SegmentCache segmentsOf(SplitFile file)
    {
        FileKey key = FileKey.of(file);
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

    private record FileKey(String location, String name, long sizeBytes)
    {
        static FileKey of(SplitFile file)
        {
            return new FileKey(file.location(), file.name(), file.sizeBytes());
        }
    }

    private record SegmentKey(FileKey file, int id) {}
}
