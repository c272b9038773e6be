package io.qfc.plugin.read;

import com.google.common.base.Suppliers;
import com.google.common.collect.MapMaker;
import io.qfc.format.encoding.EncodingRegistry;
import io.qfc.format.file.QfcFile;
import io.qfc.format.layout.LayoutRegistry;
import io.qfc.format.segment.ByteSource;
import io.qfc.format.segment.SegmentCache;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.plugin.plan.SplitFile;
import io.qfc.plugin.storage.ByteSources;
import io.qfc.plugin.storage.MeteredSource;
import io.trino.plugin.base.util.Closables;
import org.roaringbitmap.RoaringBitmap;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentMap;

import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static java.util.Objects.requireNonNullElse;

/// Opens the data files of one scan on one node. Threads that have a file open at the same time share its decoded
/// dictionaries, zone maps and deletions. Thread-safe.
final class FileOpener
{
    private final TableDirectory directory;
    private final ReadOptions options;
    private final ByteSources sources;
    private final FileCache cache;
    private final ConcurrentMap<String, OpenFile.Shared> inUse = new MapMaker().weakValues().makeMap();

    FileOpener(TableDirectory directory, ReadOptions options, ByteSources sources, FileCache cache)
    {
        this.options = options;
        this.directory = directory;
        this.sources = sources;
        this.cache = cache;
    }

    OpenFile open(TableScan scan, SplitFile file)
    {
        // An external file may change, so no later query could use its footer or its segments.
        boolean cacheable = !scan.plan().table().external();
        MeteredSource source = sources.open(options.identity(), file.location(), file.sizeBytes(), directory::checkNotRemoved);
        try {
            OpenFile.Shared shared = inUse.get(file.location());
            if (shared == null) {
                shared = share(scan, file, cacheable ? cache.footer(file, () -> readFooter(file, source)) : readFooter(file, source));
            }
            SegmentCache segments = cacheable && options.usesSegmentCache() ? cache.segmentsOf(file) : SegmentCache.NONE;
            return new OpenFile(scan, file, shared, source, segments);
        }
        catch (RuntimeException e) {
            throw Closables.closeAllSuppress(e, source);
        }
    }

    private static QfcFile readFooter(SplitFile file, ByteSource source)
    {
        try {
            QfcFile footer = QfcFile.open(source, OptionalInt.of(file.footerBytes()));
            if (footer.rowCount() != file.rowCount()) {
                throw corrupt("the file has %s rows, but %s were written", footer.rowCount(), file.rowCount()).in(file.location());
            }
            return footer;
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private OpenFile.Shared share(TableScan scan, SplitFile file, QfcFile footer)
    {
        LayoutRegistry layouts = options.usesBloomFilters() ? LayoutRegistry.standard() : LayoutRegistry.standard().ignoringBloomFilters();
        OpenFile.Shared shared = new OpenFile.Shared(
                footer,
                footer.newScan(layouts, EncodingRegistry.standard()),
                file.fileSchema(scan.definition()),
                Suppliers.memoize(() -> file.deletionVector().map(directory::readDeletedRows).orElseGet(RoaringBitmap::new)));
        return requireNonNullElse(inUse.putIfAbsent(file.location(), shared), shared);
    }
}
