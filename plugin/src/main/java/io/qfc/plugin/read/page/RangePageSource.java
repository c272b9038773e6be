package io.qfc.plugin.read.page;

import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.RangeScan;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.plan.PageGrouping;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.read.DynamicFilterFeed;
import io.qfc.plugin.read.OpenFile;
import io.qfc.plugin.read.ScanMetrics;
import io.qfc.plugin.read.TableScan;
import io.trino.plugin.base.metrics.LongCount;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.MemoryContext;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.metrics.Metrics;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/// Hands the batches of one split's scan to the engine.
final class RangePageSource
        implements ConnectorPageSource
{
    private final String activity;
    private final OpenFile file;
    private final DynamicFilterFeed dynamicFilters;
    private final MemoryContext memory;
    private final PageStream pages;
    private final RangeScan scan;
    private final long deletionBytes;

    private boolean finished;
    private long reservedBytes;

    RangePageSource(TableScan table, OpenFile file, RowRange rows, long limit, List<QfcColumnHandle> columns, PageGrouping grouping, DynamicFilterFeed dynamicFilters, MemoryContext memory)
    {
        this.activity = table.activity();
        this.file = file;
        this.dynamicFilters = dynamicFilters;
        this.memory = memory;
        PageScan plain = new PageScan(activity, file, columns, values -> file.scan(file.request(values).withLimit(limit), rows));
        this.pages = GroupedPages.of(plain, grouping, columns, table.definition());
        this.scan = plain.scan();
        this.deletionBytes = file.deletionBytes();
    }

    @Override
    public @Nullable SourcePage getNextSourcePage()
    {
        Optional<SourcePage> next = Failures.call(activity, () -> {
            dynamicFilters.feed(file, scan);
            return pages.next();
        });
        // The engine reads our counters right after this call, before a page is loaded, so the last call returns none
        finished = next.isEmpty() && pages.isFinished();
        reserve(pages.retainedBytes() + deletionBytes);
        return next.orElse(null);
    }

    /// What one window of a scan lets go, the next takes again. So the reservation only grows, and in
    /// steps, since each change takes the locks of the query and of the node's pool.
    private void reserve(long bytes)
    {
        if (bytes > reservedBytes) {
            reservedBytes = bytes + bytes / 4;
            memory.setBytes(reservedBytes);
        }
    }

    @Override
    public boolean isFinished()
    {
        return finished;
    }

    @Override
    public long getCompletedBytes()
    {
        return file.source().bytesRead();
    }

    @Override
    public OptionalLong getCompletedPositions()
    {
        return OptionalLong.of(scan.counters().rowsRead());
    }

    @Override
    public long getReadTimeNanos()
    {
        return file.source().readNanos();
    }

    @Override
    public Metrics getMetrics()
    {
        return ScanMetrics.of(scan.counters(), file.source()).mergeWith(new Metrics(Map.of(ScanMetrics.ROWS_GROUPED, new LongCount(pages.rowsGrouped()))));
    }

    @Override
    public void close()
            throws IOException
    {
        memory.setBytes(0);
        file.close();
    }
}
