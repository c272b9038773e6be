package io.qfc.plugin.upkeep;

import com.google.common.collect.Comparators;
import com.google.inject.Inject;
import io.airlift.log.Logger;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.catalog.Relation;
import io.qfc.metastore.manifest.TableId;
import io.qfc.plugin.security.SecurityConfig;
import io.qfc.plugin.transaction.CommitEvents;
import io.qfc.plugin.transaction.QfcTransactionManager;
import io.trino.spi.Node;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

import static io.airlift.concurrent.Threads.daemonThreadsNamed;
import static io.qfc.plugin.transaction.RelationNames.toTrinoName;
import static java.util.Objects.requireNonNull;

/// Runs a catalog's upkeep on one thread of the coordinator.
///
/// It polls no table. One is visited shortly after this process has committed to it, when a retention falls due, and once after
/// the catalog has started, for the sake of what was committed before.
final class UpkeepScheduler
{
    private static final Logger log = Logger.get(UpkeepScheduler.class);

    /// The thread works for at most a quarter of the time.
    private static final int REST_PER_WORK = 3;
    /// The catalog is looked at this seldom, to purge dropped tables and to trim its log.
    private static final int DELAYS_PER_CATALOG_VISIT = 12;
    /// The first visits are spread out, so that thousands of tables make no burst of requests.
    private static final int FIRST_VISITS_PER_DELAY = 50;
    /// With the default delay, pauses after failures double up to an hour and a half.
    private static final int MAX_BACKOFF_DOUBLINGS = 10;
    private static final int STOP_TIMEOUT_SECONDS = 10;

    private final QfcTransactionManager transactions;
    private final TableUpkeep upkeep;
    private final UpkeepStats stats;
    private final boolean enabled;
    private final Duration delay;
    private final Agenda agenda = new Agenda();
    private final Map<TableId, Backoff> backoffs = new HashMap<>();
    private final ExecutorService thread = Executors.newSingleThreadExecutor(daemonThreadsNamed("qfc-upkeep-%s"));
    private boolean listedTables;

    private record Backoff(int failures, Instant until) {}

    @Inject
    UpkeepScheduler(UpkeepConfig config, SecurityConfig security, Node node, QfcTransactionManager transactions, CommitEvents commits, TableUpkeep upkeep, UpkeepStats stats)
    {
        this.transactions = requireNonNull(transactions, "transactions is null");
        this.upkeep = requireNonNull(upkeep, "upkeep is null");
        this.stats = requireNonNull(stats, "stats is null");
        this.enabled = config.isEnabled() && node.isCoordinator() && security.getMode() != SecurityConfig.Mode.READ_ONLY;
        this.delay = config.getDelay().toJavaTime();
        if (enabled) {
            commits.addListener(table -> agenda.add(table, Instant.now().plus(delay)));
        }
    }

    @PostConstruct
    public void start()
    {
        if (enabled) {
            thread.execute(this::run);
        }
    }

    /// Waits for a step that is under way to remove its files.
    @PreDestroy
    public void stop()
            throws InterruptedException
    {
        thread.shutdownNow();
        if (!thread.awaitTermination(STOP_TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
            log.warn("Upkeep has not stopped within %s seconds", STOP_TIMEOUT_SECONDS);
        }
    }

    private void run()
    {
        Instant catalogVisit = Instant.now().plus(delay.multipliedBy(DELAYS_PER_CATALOG_VISIT));
        try {
            while (!thread.isShutdown()) {
                Optional<TableId> table = agenda.take(catalogVisit);
                long startNanos = System.nanoTime();
                if (table.isPresent()) {
                    visitUnlessBackingOff(table.orElseThrow());
                }
                if (!catalogVisit.isAfter(Instant.now())) {
                    visitCatalog();
                    catalogVisit = Instant.now().plus(delay.multipliedBy(DELAYS_PER_CATALOG_VISIT));
                }
                TimeUnit.NANOSECONDS.sleep(REST_PER_WORK * (System.nanoTime() - startNanos));
            }
        }
        catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void visitUnlessBackingOff(TableId table)
            throws InterruptedException
    {
        Backoff backoff = backoffs.get(table);
        if (backoff != null && backoff.until().isAfter(Instant.now())) {
            agenda.add(table, backoff.until());
            return;
        }
        TableUpkeep.Result result = visit(table);
        if (result.failed()) {
            int failures = backoff == null ? 1 : Math.min(backoff.failures() + 1, MAX_BACKOFF_DOUBLINGS);
            Instant until = Instant.now().plus(delay.multipliedBy(1L << failures));
            backoffs.put(table, new Backoff(failures, until));
            agenda.add(table, until);
            return;
        }
        backoffs.remove(table);
        // Even with work left it waits, so that a feed's files are merged many at a time and not as they come.
        result.next().ifPresent(next -> agenda.add(table, Comparators.max(next, Instant.now().plus(delay))));
    }

    private TableUpkeep.Result visit(TableId table)
            throws InterruptedException
    {
        try {
            Optional<Relation> relation = listRelations().stream().filter(candidate -> candidate.tableId().equals(Optional.of(table))).findFirst();
            return relation.isEmpty() ? new TableUpkeep.Result(Optional.empty(), false) : upkeep.visit(toTrinoName(relation.orElseThrow().name()), table);
        }
        catch (RuntimeException | Error e) {
            warn(e);
            return new TableUpkeep.Result(Optional.empty(), true);
        }
    }

    private void visitCatalog()
    {
        try {
            List<TableId> tables = listRelations().stream().flatMap(relation -> relation.tableId().stream()).toList();
            stats.retainOnly(Set.copyOf(tables));
            for (int table = 0; !listedTables && table < tables.size(); table++) {
                agenda.add(tables.get(table), Instant.now().plus(delay.multipliedBy(table).dividedBy(FIRST_VISITS_PER_DELAY)));
            }
            listedTables = true;
            transactions.run(transaction -> transaction.changeCatalog(Catalog::purgeExpired));
            transactions.run(transaction -> transaction.changeCatalog(Catalog::trimLog));
        }
        catch (RuntimeException | Error e) {
            warn(e);
        }
    }

    private List<Relation> listRelations()
    {
        return transactions.call(transaction -> transaction.listRelations(Optional.empty()));
    }

    private void warn(Throwable failure)
    {
        if (!thread.isShutdown()) {
            log.warn("Upkeep cannot use the catalog: %s", failure);
        }
    }
}
