package io.qfc.plugin.split;

import io.airlift.concurrent.MoreFutures;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.layout.LayoutStrategies;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.table.Pruner;
import io.qfc.plugin.read.TableScan;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.DynamicFilterSnapshot;
import io.trino.spi.metrics.Metrics;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/// Streams the splits of the files that may hold matching rows. The engine asks for one batch at a time.
final class QfcSplitSource
        implements ConnectorSplitSource
{
    /// The footers that one batch reads, all at once.
    private static final int MAX_FOOTERS_PER_BATCH = 16;

    private final TableScan scan;
    private final Iterator<DataFile> files;
    private final FileSplitter splitter;
    private final SplitTasks tasks;
    private final Pruner staticPruner;
    private final SplitQueue queue;

    /// How many rows a limit still needs, beyond those that earlier splits are sure to return.
    private volatile long rowsWanted;

    /// @param files those of the table's `fileCount` that the pushed filter does not rule out
    QfcSplitSource(TableScan scan, Iterator<DataFile> files, long fileCount, FileSplitter splitter, Executor executor)
    {
        this.scan = scan;
        this.files = files;
        this.splitter = splitter;
        this.tasks = new SplitTasks(scan.table().name(), executor);
        this.queue = new SplitQueue(fileCount);
        this.staticPruner = new Pruner(scan.table().definition(), scan.filter());
        this.rowsWanted = scan.table().pushdown().limit().orElse(Long.MAX_VALUE);
    }

    @Override
    public CompletableFuture<List<ConnectorSplit>> getNextBatch(int maxSize, DynamicFilterSnapshot dynamicFilter)
    {
        if (!queue.isEmpty()) {
            return CompletableFuture.completedFuture(queue.take(maxSize));
        }
        return tasks.submit(() -> {
            listFiles(maxSize, scan.dynamicFilter(dynamicFilter));
            return queue.take(maxSize);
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
            if (dynamicPruner.judge(file) == Verdict.NONE) {
                continue;
            }
            queue.countTakenFiles(1);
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
            splits.splits().forEach(queue::add);
            queue.countSkipped(splits.skippedSplits(), splits.skippedRows());
        }
        if (!anyRows || !hasMoreFiles()) {
            queue.endListing();
        }
    }

    private boolean hasMoreFiles()
    {
        return !queue.isFinished() && rowsWanted > 0 && files.hasNext();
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

    @Override
    public boolean isFinished()
    {
        return queue.isFinished();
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
        return queue.metrics();
    }

    @Override
    public void close()
    {
        queue.close();
    }
}
