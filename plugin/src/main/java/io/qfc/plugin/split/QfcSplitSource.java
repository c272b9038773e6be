package io.qfc.plugin.split;

import com.google.common.collect.ImmutableMap;
import io.airlift.concurrent.MoreFutures;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.layout.LayoutStrategies;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.table.Pruner;
import io.qfc.plugin.handle.Pushdown;
import io.qfc.plugin.handle.QfcSplit;
import io.qfc.plugin.read.ScanMetrics;
import io.qfc.plugin.read.TableScan;
import io.trino.plugin.base.metrics.LongCount;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.DynamicFilterSnapshot;
import io.trino.spi.metrics.Metrics;
import io.trino.spi.predicate.Domain;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;

import static io.airlift.slice.Slices.utf8Slice;

/// Streams the splits of the files that may hold matching rows. The engine asks for one batch at a time.
final class QfcSplitSource
        implements ConnectorSplitSource
{
    /// The footers that one batch reads, all at once.
    private static final int MAX_FOOTERS_PER_BATCH = 16;

    private final TableScan scan;
    private final Iterator<DataFile> files;
    private final long fileCount;
    private final FileSplitter splitter;
    private final SplitTasks tasks;
    private final Pruner staticPruner;
    private final Domain paths;
    private final Queue<QfcSplit> ready = new ConcurrentLinkedQueue<>();
    private final AtomicLong filesTaken = new AtomicLong();
    private final AtomicLong splitsSkipped = new AtomicLong();
    private final AtomicLong rowsSkipped = new AtomicLong();

    /// How many rows a limit still needs, beyond those that earlier splits are sure to return.
    private volatile long rowsWanted;
    private volatile boolean allListed;
    private volatile boolean finished;

    /// @param files those of the table's `fileCount` that the pushed filter does not rule out
    QfcSplitSource(TableScan scan, Iterator<DataFile> files, long fileCount, FileSplitter splitter, Executor executor)
    {
        this.scan = scan;
        this.files = files;
        this.fileCount = fileCount;
        this.splitter = splitter;
        this.tasks = new SplitTasks(scan.table().name(), executor);
        Pushdown pushdown = scan.table().pushdown();
        this.staticPruner = new Pruner(scan.table().definition(), scan.filter());
        this.paths = pushdown.paths();
        this.rowsWanted = pushdown.limit().orElse(Long.MAX_VALUE);
    }

    @Override
    public CompletableFuture<List<ConnectorSplit>> getNextBatch(int maxSize, DynamicFilterSnapshot dynamicFilter)
    {
        if (!ready.isEmpty()) {
            return CompletableFuture.completedFuture(take(maxSize));
        }
        return tasks.submit(() -> {
            listFiles(maxSize, scan.dynamicFilter(dynamicFilter));
            return take(maxSize);
        });
    }

    private void listFiles(int maxFiles, RowPredicate dynamicFilter)
    {
        Pruner dynamicPruner = new Pruner(scan.table().definition(), dynamicFilter);
        RowPredicate filter = RowPredicate.and(List.of(scan.filter(), dynamicFilter));
        boolean anyRows = !dynamicFilter.equals(RowPredicate.FALSE);
        List<CompletableFuture<FileSplitter.Splits>> divisions = new ArrayList<>();
        int footers = 0;
        while (anyRows && hasMoreFiles() && divisions.size() < maxFiles && footers < MAX_FOOTERS_PER_BATCH) {
            DataFile file = files.next();
            if (dynamicPruner.judge(file) == Verdict.NONE || !(paths.isAll() || paths.includesNullableValue(utf8Slice(scan.describe(file).location())))) {
                continue;
            }
            filesTaken.incrementAndGet();
            long rowsNeeded = claimRows(file);
            if (rowsNeeded <= LayoutStrategies.ALIGNMENT_ROWS && rowsNeeded < file.rowCount()) {
                divisions.add(CompletableFuture.completedFuture(splitter.prefix(file, rowsNeeded)));
            }
            else if (splitter.isDivisible(file)) {
                divisions.add(tasks.submit(() -> splitter.divide(file, filter)));
                footers++;
            }
            else {
                divisions.add(CompletableFuture.completedFuture(splitter.prefix(file, file.rowCount())));
            }
        }
        for (CompletableFuture<FileSplitter.Splits> division : divisions) {
            FileSplitter.Splits splits = MoreFutures.getFutureValue(division);
            ready.addAll(splits.splits());
            splitsSkipped.addAndGet(splits.skippedSplits());
            rowsSkipped.addAndGet(splits.skippedRows());
        }
        allListed = !anyRows || !hasMoreFiles();
    }

    private boolean hasMoreFiles()
    {
        return !finished && rowsWanted > 0 && files.hasNext();
    }

    /// Counts against the limit the rows that the file is sure to return, and says how many of its first rows have to be read.
    private long claimRows(DataFile file)
    {
        long wanted = rowsWanted;
        if (wanted == Long.MAX_VALUE || staticPruner.judge(file) != Verdict.ALL) {
            return file.rowCount();
        }
        long claimed = Math.min(wanted, file.liveRowCount());
        rowsWanted = wanted - claimed;
        return claimed + file.deletedRowCount();
    }

    private List<ConnectorSplit> take(int maxSize)
    {
        List<ConnectorSplit> batch = new ArrayList<>();
        while (batch.size() < maxSize && !ready.isEmpty()) {
            batch.add(ready.remove());
        }
        if (allListed && ready.isEmpty()) {
            finished = true;
        }
        return batch;
    }

    @Override
    public boolean isFinished()
    {
        return finished;
    }

    @Override
    public long getRequestedDynamicFilterWaitTimeoutMillis()
    {
        return scan.dynamicFilterWaitMillis();
    }

    @Override
    public Optional<List<Object>> getTableExecuteSplitsInfo()
    {
        return Optional.ofNullable(scan.table().rewrittenFiles()).map(List::copyOf);
    }

    @Override
    public Metrics getMetrics()
    {
        return new Metrics(ImmutableMap.of(
                ScanMetrics.FILES_SKIPPED, new LongCount(allListed ? fileCount - filesTaken.get() : 0),
                ScanMetrics.SPLITS_SKIPPED, new LongCount(splitsSkipped.get()),
                ScanMetrics.SPLIT_ROWS_SKIPPED, new LongCount(rowsSkipped.get())));
    }

    @Override
    public void close()
    {
        finished = true;
    }
}
