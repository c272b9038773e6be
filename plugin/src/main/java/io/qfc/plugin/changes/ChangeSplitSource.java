package io.qfc.plugin.changes;

import com.google.common.util.concurrent.Futures;
import io.airlift.concurrent.MoreFutures;
import io.qfc.metastore.table.ChangedRows;
import io.qfc.metastore.table.Commit;
import io.qfc.metastore.table.CommitChanges;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.plan.SplitFile;
import io.qfc.plugin.transaction.TableTransaction;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.DynamicFilterSnapshot;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/// Makes the splits of a [TableChanges.Call], reading the log a stretch at a time. The engine asks for one batch at a time.
public final class ChangeSplitSource
        implements ConnectorSplitSource
{
    private static final int VERSIONS_PER_READ = 256;
    private static final long MAX_SPLIT_ROWS = 1 << 20;

    private final TableTransaction table;
    private final TableChanges.Call call;
    private final Executor executor;
    private final Queue<ConnectorSplit> ready = new ConcurrentLinkedQueue<>();
    private long readVersion;
    private int nextOrdinal;
    private volatile boolean finished;

    public ChangeSplitSource(TableTransaction table, TableChanges.Call call, Executor executor)
    {
        this.table = table;
        this.call = call;
        this.executor = executor;
        this.readVersion = call.startVersion();
    }

    @Override
    public CompletableFuture<List<ConnectorSplit>> getNextBatch(int maxSize, DynamicFilterSnapshot dynamicFilters)
    {
        return MoreFutures.toCompletableFuture(Futures.submit(() -> Failures.call("read the changes of table " + call.table().name(), () -> take(maxSize)), executor));
    }

    private synchronized List<ConnectorSplit> take(int maxSize)
    {
        long endVersion = call.table().version();
        if (ready.isEmpty() && readVersion < endVersion) {
            long last = Math.min(endVersion, readVersion + VERSIONS_PER_READ);
            table.changesBetween(readVersion, last).forEach(this::addSplits);
            readVersion = last;
        }
        List<ConnectorSplit> batch = Stream.generate(ready::poll).limit(Math.min(maxSize, ready.size())).toList();
        finished = ready.isEmpty() && readVersion == endVersion;
        return batch;
    }

    private void addSplits(CommitChanges changes)
    {
        Commit commit = changes.commit();
        for (ChangedRows rows : changes.rows()) {
            SplitFile file = SplitFile.of(rows.file(), table.directory().location(rows.file().name()), call.table().definition());
            for (long first = 0; first < file.rowCount(); first += MAX_SPLIT_ROWS) {
                long end = Math.min(file.rowCount(), first + MAX_SPLIT_ROWS);
                ready.add(new ChangeSplit(file, rows.within(), first, end, rows.inserted(), commit.version(), commit.parentVersion(), commit.timestamp().toEpochMilli(), nextOrdinal));
            }
        }
        if (!changes.rows().isEmpty()) {
            nextOrdinal++;
        }
    }

    @Override
    public boolean isFinished()
    {
        return finished;
    }

    @Override
    public void close()
    {
        finished = true;
    }
}
