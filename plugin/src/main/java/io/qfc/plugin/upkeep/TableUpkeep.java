package io.qfc.plugin.upkeep;

import com.google.inject.Inject;
import io.airlift.log.Logger;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.TableId;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.transaction.QfcTransactionManager;
import io.qfc.plugin.transaction.TableTransaction;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.SchemaTableName;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

import static java.util.Objects.requireNonNull;

/// One visit to one table: a step of each task that has work.
final class TableUpkeep
{
    private static final Logger log = Logger.get(TableUpkeep.class);

    /// A lease lasts this many delays. A step that takes longer may be repeated by another cluster.
    private static final int DELAYS_PER_LEASE = 12;

    private final QfcTransactionManager transactions;
    private final List<UpkeepTask> tasks;
    private final UpkeepStats stats;
    private final UpkeepLease lease;

    /// @param next when the table needs a visit although it has not changed
    record Result(Optional<Instant> next, boolean failed) {}

    @Inject
    TableUpkeep(QfcTransactionManager transactions, DataRetentionTask retention, CompactionTask compaction, ExpiryTask expiry, UpkeepStats stats, UpkeepConfig config)
    {
        this.transactions = requireNonNull(transactions, "transactions is null");
        // Rows that are about to be deleted are not worth compacting.
        this.tasks = List.of(retention, compaction, expiry);
        this.stats = requireNonNull(stats, "stats is null");
        this.lease = new UpkeepLease(DELAYS_PER_LEASE * config.getDelay().toMillis());
    }

    /// One task's failure does not keep the others from running: expiry may free the disk that compaction lacks.
    Result visit(SchemaTableName name, TableId id)
            throws InterruptedException
    {
        stats.countVisit();
        List<Instant> next = new ArrayList<>();
        boolean failed = false;
        for (UpkeepTask task : tasks) {
            try {
                advance(task, name, id).ifPresent(next::add);
            }
            catch (MetastoreException.Conflict e) {
                log.debug("The %s of table %s gave way: %s", task.name(), name, e.getMessage());
                next.add(Instant.now());
            }
            catch (IOException | RuntimeException | Error e) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new InterruptedException();
                }
                report(task, name, id, e);
                failed = true;
            }
        }
        return new Result(next.stream().min(Comparator.naturalOrder()), failed);
    }

    private Optional<Instant> advance(UpkeepTask task, SchemaTableName name, TableId id)
            throws IOException, InterruptedException
    {
        // The transaction is in autocommit, so it holds nothing that would have to be ended.
        TableTransaction table = transactions.call(transaction -> transaction.table(id));
        UpkeepTask.Outlook outlook = task.inspect(name, table, Instant.now());
        if (outlook instanceof UpkeepTask.Outlook.Due(UpkeepTask.Step step)) {
            Optional<Instant> heldByOther = lease.tryTake(table.directory(), Instant.now());
            if (heldByOther.isPresent()) {
                return heldByOther;
            }
            outlook = step.run().orElse(outlook);
            stats.record(id, new UpkeepStats.Outcome(Instant.now(), task.name(), Optional.empty()));
        }
        stats.clearError(id, task.name());
        return switch (outlook) {
            case UpkeepTask.Outlook.Idle _ -> Optional.empty();
            case UpkeepTask.Outlook.NotBefore(Instant time) -> Optional.of(time);
            case UpkeepTask.Outlook.Due _ -> Optional.of(Instant.now());
        };
    }

    private void report(UpkeepTask task, SchemaTableName name, TableId id, Throwable failure)
    {
        Throwable translated = failure instanceof Exception exception ? Failures.translate("run the %s of table %s".formatted(task.name(), name), exception) : failure;
        String message = translated instanceof TrinoException ? String.valueOf(translated.getMessage()) : translated.toString();
        stats.record(id, new UpkeepStats.Outcome(Instant.now(), task.name(), Optional.of(message)));
        if (translated instanceof TrinoException) {
            log.warn("%s", message);
        }
        else {
            log.error(failure, "The %s of table %s failed", task.name(), name);
        }
    }
}
