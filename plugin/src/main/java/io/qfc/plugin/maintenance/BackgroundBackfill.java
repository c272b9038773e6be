package io.qfc.plugin.maintenance;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.inject.Inject;
import io.airlift.log.Logger;
import io.qfc.metastore.catalog.Relation;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.read.ReadOptions;
import io.qfc.plugin.security.SecurityConfig;
import io.qfc.plugin.transaction.QfcTransactionManager;
import io.qfc.plugin.transaction.TableTransaction;
import io.trino.spi.Node;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

import static io.airlift.concurrent.Threads.daemonThreadsNamed;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

/// Looks for files that lack statistics, on one thread of the coordinator. A round takes a bounded
/// batch of each table's, and is followed by a longer rest.
final class BackgroundBackfill
{
    private static final Logger log = Logger.get(BackgroundBackfill.class);
    private static final int MAX_FILES_PER_BATCH = 256;
    private static final long MAX_BYTES_PER_BATCH = 1L << 30;
    /// The thread works for at most a fifth of the time.
    private static final int REST_PER_WORK = 4;

    private final QfcTransactionManager transactions;
    private final FileMeasurer measurer;
    private final boolean enabled;
    private final long intervalNanos;
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(daemonThreadsNamed("qfc-backfill-%s"));
    /// Files that could not be read are left alone for a while, so that they neither hold up the others nor flood the log.
    private final Cache<String, Boolean> failed = CacheBuilder.newBuilder().expireAfterWrite(Duration.ofHours(1)).maximumSize(10_000).build();

    @Inject
    BackgroundBackfill(BackfillConfig config, SecurityConfig security, Node node, QfcTransactionManager transactions, FileMeasurer measurer)
    {
        this.transactions = transactions;
        this.measurer = measurer;
        this.enabled = config.isEnabled() && node.isCoordinator() && security.getMode() != SecurityConfig.Mode.READ_ONLY;
        this.intervalNanos = config.getInterval().roundTo(NANOSECONDS);
    }

    @PostConstruct
    public void start()
    {
        if (enabled) {
            scheduleRound(intervalNanos);
        }
    }

    @PreDestroy
    public void stop()
    {
        thread.shutdownNow();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // a round logs its own failures
    private void scheduleRound(long delayNanos)
    {
        thread.schedule(this::round, delayNanos, NANOSECONDS);
    }

    private void round()
    {
        long start = System.nanoTime();
        try {
            attempt("the catalog", this::backfillTables);
        }
        finally {
            // Even logging a failure can fail, as when memory is short, and that must not end the rounds
            if (!thread.isShutdown()) {
                scheduleRound(Math.max(intervalNanos, REST_PER_WORK * (System.nanoTime() - start)));
            }
        }
    }

    private void backfillTables()
    {
        for (Relation relation : transactions.call(transaction -> transaction.listRelations(Optional.empty()))) {
            relation.tableId().ifPresent(id -> attempt("table " + id, () -> transactions.run(transaction -> backfill(transaction.table(id)))));
        }
    }

    private void backfill(TableTransaction table)
    {
        Snapshot snapshot = table.snapshot();
        Iterator<DataFile> files = snapshot.manifests().stream()
                .filter(manifest -> manifest.totals().unsketchedFileCount() > 0)
                .flatMap(manifest -> manifest.files().stream())
                .filter(file -> !file.sketched())
                .iterator();
        List<FileBatch> measured = new ArrayList<>();
        long bytes = 0;
        while (measured.size() < MAX_FILES_PER_BATCH && bytes < MAX_BYTES_PER_BATCH && files.hasNext() && !thread.isShutdown()) {
            DataFile file = files.next();
            if (failed.getIfPresent(file.name()) == null) {
                bytes += file.sizeBytes();
                if (!attempt("file " + file.name(), () -> measured.add(measurer.measure(ReadOptions.BACKGROUND.identity(), table.directory(), file)))) {
                    failed.put(file.name(), true);
                }
            }
        }
        Backfill.commit(table, FileBatch.merge(measured));
    }

    /// Whether the work succeeded.
    private boolean attempt(String subject, Runnable work)
    {
        if (thread.isShutdown()) {
            return false;
        }
        try {
            work.run();
            return true;
        }
        catch (RuntimeException e) {
            if (!thread.isShutdown()) {
                log.warn("Cannot backfill the statistics of %s: %s", subject, e.getMessage());
            }
            return false;
        }
        catch (Error e) {
            // The executor would swallow it, and no query is there to report it
            log.error(e, "Cannot backfill the statistics of %s", subject);
            return false;
        }
    }
}
