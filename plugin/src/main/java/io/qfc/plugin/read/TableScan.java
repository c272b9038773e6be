package io.qfc.plugin.read;

import com.google.common.base.Suppliers;
import com.google.common.collect.MapMaker;
import io.qfc.format.encoding.EncodingRegistry;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.file.QfcFile;
import io.qfc.format.layout.LayoutRegistry;
import io.qfc.format.segment.ByteSource;
import io.qfc.format.segment.SegmentCache;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.plugin.catalog.Snapshots;
import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.expression.TableExpressions;
import io.qfc.plugin.handle.QfcColumnHandle;
import io.qfc.plugin.handle.QfcTableHandle;
import io.qfc.plugin.handle.SplitFile;
import io.qfc.plugin.storage.ByteSources;
import io.qfc.plugin.storage.MeteredSource;
import io.trino.plugin.base.util.Closables;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.DynamicFilterSnapshot;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.TupleDomain;
import org.roaringbitmap.RoaringBitmap;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static java.util.Objects.requireNonNullElse;

/// What the splits of one scan have in common on a node: the compiled filters, and for each file
/// that is being read its decoded dictionaries, zone maps and deletions. Thread-safe.
public final class TableScan
{
    private final ConnectorSession session;
    private final QfcTableHandle table;
    private final TableDirectory directory;
    private final Snapshots snapshots;
    private final ByteSources sources;
    private final FileCache cache;
    private final TableExpressions expressions;
    private final RowPredicate filter;
    private final ConcurrentMap<String, OpenFile.Shared> files = new MapMaker().weakValues().makeMap();
    /// By the identity of the domain, which may have tens of thousands of values.
    private final ConcurrentMap<Domain, ConcurrentMap<QfcColumnHandle, RowPredicate>> dynamicFilters = new MapMaker().weakKeys().makeMap();

    TableScan(ConnectorSession session, QfcTableHandle table, TableDirectory directory, Snapshots snapshots, ByteSources sources, FileCache cache)
    {
        this.session = session;
        this.table = table;
        this.directory = directory;
        this.snapshots = snapshots;
        this.sources = sources;
        this.cache = cache;
        this.expressions = new TableExpressions(table.definition());
        this.filter = expressions.filter(table.pushdown());
    }

    public ConnectorSession session()
    {
        return session;
    }

    public QfcTableHandle table()
    {
        return table;
    }

    public TableExpressions expressions()
    {
        return expressions;
    }

    /// The pushed filter, over the table's fields.
    public RowPredicate filter()
    {
        return filter;
    }

    /// One column's dynamic filter, over the table's fields.
    public RowPredicate dynamicFilter(QfcColumnHandle column, Domain domain)
    {
        return dynamicFilters.computeIfAbsent(domain, _ -> new ConcurrentHashMap<>())
                .computeIfAbsent(column, _ -> expressions.compile(TupleDomain.withColumnDomains(Map.of(column, domain))));
    }

    /// The dynamic filters known so far, over the table's fields.
    public RowPredicate dynamicFilter(DynamicFilterSnapshot filters)
    {
        if (!ScanSessionProperties.isDynamicFilterPushdownEnabled(session)) {
            return RowPredicate.TRUE;
        }
        return filters.currentPredicate().getDomains()
                .map(domains -> RowPredicate.and(domains.entrySet().stream().map(entry -> dynamicFilter((QfcColumnHandle) entry.getKey(), entry.getValue())).toList()))
                .orElse(RowPredicate.FALSE);
    }

    /// How long the listing of files is to wait for dynamic filters.
    public long dynamicFilterWaitMillis()
    {
        return ScanSessionProperties.isDynamicFilterPushdownEnabled(session) ? ScanSessionProperties.dynamicFilteringWaitTimeout(session).toMillis() : 0;
    }

    public SplitFile describe(DataFile file)
    {
        return SplitFile.of(file, snapshots.location(table, file), table.definition());
    }

    /// Opens a file for one thread. The caller closes it.
    public OpenFile open(SplitFile file)
    {
        MeteredSource source = sources.open(session.getIdentity(), file.location(), file.sizeBytes(), directory::checkNotRemoved);
        try {
            OpenFile.Shared shared = files.get(file.location());
            if (shared == null) {
                // An outside file may change, so no later query could use its footer or its segments
                shared = share(file, table.isOutside() ? readFooter(file, source) : cache.footer(file, () -> readFooter(file, source)));
            }
            SegmentCache segments = ScanSessionProperties.isSegmentCacheEnabled(session) && !table.isOutside() ? cache.segmentsOf(file) : SegmentCache.NONE;
            return new OpenFile(this, file, shared, source, segments);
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

    private OpenFile.Shared share(SplitFile file, QfcFile footer)
    {
        LayoutRegistry layouts = ScanSessionProperties.isBloomFiltersEnabled(session) ? LayoutRegistry.standard() : LayoutRegistry.standard().ignoringBloomFilters();
        OpenFile.Shared shared = new OpenFile.Shared(
                footer,
                footer.newScan(layouts, EncodingRegistry.standard()),
                file.fileSchema(table.definition()),
                Suppliers.memoize(() -> file.deletionVector().map(directory::readDeletedRows).orElseGet(RoaringBitmap::new)));
        return requireNonNullElse(files.putIfAbsent(file.location(), shared), shared);
    }
}
