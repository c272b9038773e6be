package io.qfc.plugin.split;

import com.google.common.base.Supplier;
import com.google.common.base.Suppliers;
import io.airlift.concurrent.MoreFutures;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.plugin.handle.TopNSplit;
import io.qfc.plugin.read.TableScan;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.DynamicFilterSnapshot;
import io.trino.spi.metrics.Metrics;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/// Streams the splits of a scan that has an ordering, best first, so that later ones find a tight cutoff on their node.
/// The engine passes no dynamic filter through a top-N, so none is awaited.
final class TopNSplitSource
        implements ConnectorSplitSource
{
    /// The files that one batch takes; it reads the footers of the large ones all at once.
    private static final int FILES_PER_BATCH = 32;
    /// A split opens its files one after another.
    private static final int MAX_FILES_PER_SPLIT = 8;

    private final TableScan scan;
    private final Supplier<Contenders> contenders;
    private final SplitTasks tasks;
    private final SplitQueue queue;

    /// @param files those of the table's `fileCount` that the pushed filter does not rule out
    TopNSplitSource(TableScan scan, Iterator<DataFile> files, long fileCount, FileSplitter splitter, Executor executor)
    {
        this.scan = scan;
        this.contenders = Suppliers.memoize(() -> new Contenders(scan, files, splitter));
        this.tasks = new SplitTasks(scan.table().name(), executor);
        this.queue = new SplitQueue(fileCount);
    }

    @Override
    public CompletableFuture<List<ConnectorSplit>> getNextBatch(int maxSize, DynamicFilterSnapshot dynamicFilter)
    {
        return tasks.submit(() -> {
            if (queue.isEmpty()) {
                listFiles(contenders.get());
            }
            return queue.take(maxSize);
        });
    }

    private void listFiles(Contenders source)
    {
        List<CompletableFuture<List<Contenders.Contender>>> divisions = new ArrayList<>();
        long splits = 0;
        long rows = 0;
        while (source.hasNextFile() && divisions.size() < FILES_PER_BATCH) {
            Contenders.Contender file = source.nextFile();
            boolean large = file.rows().length() > file.splitRows();
            divisions.add(large ? tasks.submit(() -> source.divide(file)) : CompletableFuture.completedFuture(List.of(file)));
            splits += Math.ceilDiv(file.rows().length(), file.splitRows());
            rows += file.rows().length();
        }
        List<Contenders.Contender> kept = source.narrow(divisions.stream().flatMap(division -> MoreFutures.getFutureValue(division).stream()).toList());
        bundle(kept);
        queue.countTakenFiles(kept.stream().map(contender -> contender.file().name()).distinct().count());
        queue.countSkipped(splits - kept.size(), rows - kept.stream().mapToLong(contender -> contender.rows().length()).sum());
        if (!source.hasNextFile()) {
            queue.endListing();
        }
    }

    /// Joins neighbours in the order into splits of about a driver's worth.
    private void bundle(List<Contenders.Contender> ordered)
    {
        List<TopNSplit.Part> parts = new ArrayList<>();
        double load = 0;
        for (Contenders.Contender contender : ordered) {
            double share = (double) contender.rows().length() / contender.splitRows();
            if (!parts.isEmpty() && (load + share > 1 || parts.size() == MAX_FILES_PER_SPLIT)) {
                queue.add(new TopNSplit(parts));
                parts.clear();
                load = 0;
            }
            parts.add(TopNSplit.Part.of(scan.describe(contender.file()), contender.rows(), contender.statistics()));
            load += share;
        }
        if (!parts.isEmpty()) {
            queue.add(new TopNSplit(parts));
        }
    }

    @Override
    public boolean isFinished()
    {
        return queue.isFinished();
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
