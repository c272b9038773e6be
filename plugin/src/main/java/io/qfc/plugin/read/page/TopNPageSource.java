package io.qfc.plugin.read.page;

import com.google.common.io.Closer;
import io.qfc.format.compute.topn.SearchSource;
import io.qfc.format.compute.topn.SelectedRows;
import io.qfc.format.compute.topn.SharedTopNThreshold;
import io.qfc.format.compute.topn.TopNSearch;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.SortColumn;
import io.qfc.plugin.plan.SplitWork;
import io.qfc.plugin.read.OpenFile;
import io.qfc.plugin.read.ScanMetrics;
import io.qfc.plugin.read.TableScan;
import io.qfc.plugin.storage.MeteredSource;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.MemoryContext;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.metrics.Metrics;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;

import static java.util.Objects.requireNonNull;

/// Searches a split's files for the first rows of the scan's ordering, and only then reads the columns of those.
final class TopNPageSource
        implements ConnectorPageSource
{
    /// The steps of the search between two chances for the engine to run something else.
    private static final int STEPS_PER_CALL = 64;

    private final String activity;
    private final TableScan tableScan;
    private final List<SortColumn> keys;
    private final List<QfcColumnHandle> columns;
    private final MemoryContext memory;
    private final List<Source> sources;
    private final List<OpenFile> openFiles = new ArrayList<>();
    private final TopNSearch search;

    /// Null until the search has ended.
    private @Nullable Iterator<Map.Entry<Integer, SelectedRows>> selected;
    private @Nullable PageScan pages;
    private long searchBytes;
    private boolean finished;

    TopNPageSource(TableScan tableScan, Plan.TopN plan, SharedTopNThreshold threshold, SplitWork.TopNRanges split, List<QfcColumnHandle> columns, MemoryContext memory)
    {
        this.activity = tableScan.activity();
        this.tableScan = tableScan;
        this.keys = plan.keys();
        this.columns = columns;
        this.memory = memory;
        DataType firstKeyType = keys.getFirst().at(0).type();
        this.sources = split.parts().stream().map(part -> new Source(part.range(), part.firstKey().read(firstKeyType))).toList();
        this.search = new TopNSearch(threshold, sources);
    }

    @Override
    public @Nullable SourcePage getNextSourcePage()
    {
        Optional<SourcePage> page = Failures.call(activity, this::advance);
        memory.setBytes(searchBytes + (pages == null ? 0 : pages.scan().retainedBytes()));
        return page.orElse(null);
    }

    private Optional<SourcePage> advance()
    {
        if (selected == null) {
            boolean searching = true;
            for (int step = 0; step < STEPS_PER_CALL && searching; step++) {
                searching = search.advance();
            }
            searchBytes = search.retainedBytes() + openFiles.stream().mapToLong(OpenFile::deletionBytes).sum();
            if (searching) {
                return Optional.empty();
            }
            selected = search.selectedRows().entrySet().iterator();
        }
        if (pages == null || pages.scan().isFinished()) {
            if (!selected.hasNext()) {
                finished = true;
                return Optional.empty();
            }
            Map.Entry<Integer, SelectedRows> next = selected.next();
            OpenFile file = requireNonNull(sources.get(next.getKey()).file);
            pages = new PageScan(activity, file, columns, values -> file.readers().scan(ScanRequest.of(values).withExclusions(next.getValue()), next.getValue().span()));
        }
        return pages.next();
    }

    @Override
    public boolean isFinished()
    {
        return finished;
    }

    @Override
    public long getCompletedBytes()
    {
        return sum(MeteredSource::bytesRead);
    }

    @Override
    public OptionalLong getCompletedPositions()
    {
        return OptionalLong.of(search.counters().rowsRead());
    }

    @Override
    public long getReadTimeNanos()
    {
        return sum(MeteredSource::readNanos);
    }

    @Override
    public Metrics getMetrics()
    {
        return ScanMetrics.of(search.counters(), getCompletedBytes(), sum(MeteredSource::requests));
    }

    private long sum(ToLongFunction<MeteredSource> figure)
    {
        return openFiles.stream().map(OpenFile::source).mapToLong(figure).sum();
    }

    @Override
    public void close()
            throws IOException
    {
        finished = true;
        memory.setBytes(0);
        try (Closer closer = Closer.create()) {
            openFiles.forEach(closer::register);
        }
    }

    private final class Source
            implements SearchSource
    {
        private final SplitWork.FileRange part;
        private final ColumnStatistics firstKey;
        private @Nullable OpenFile file;

        Source(SplitWork.FileRange part, ColumnStatistics firstKey)
        {
            this.part = part;
            this.firstKey = firstKey;
        }

        @Override
        public RowRange rows()
        {
            return part.rows();
        }

        @Override
        public ColumnStatistics statistics(int key)
        {
            return key == 0 ? firstKey : ColumnStatistics.unknown(firstKey.rowCount());
        }

        @Override
        public Opened open()
        {
            OpenFile opened = tableScan.open(part.file());
            openFiles.add(opened);
            file = opened;
            return new Opened(opened.readers(), opened.request(keys.stream().map(key -> opened.column(key.column())).toList()));
        }
    }
}
