package io.qfc.plugin.upkeep;

import com.google.common.collect.Iterators;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.inject.Inject;
import io.airlift.units.Duration;
import io.qfc.format.expression.RowPredicate;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.store.LocalStore;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.testing.FaultyStore;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.QfcQueryRunner;
import io.qfc.plugin.WatchedStore;
import io.qfc.plugin.transaction.QfcTransactionManager;
import io.qfc.plugin.transaction.TableTransaction;
import io.qfc.plugin.type.BlockArrays;
import io.qfc.plugin.write.BatchWriter;
import io.qfc.plugin.write.BatchWriterFactory;
import io.trino.spi.Page;
import io.trino.spi.block.LongArrayBlock;
import io.trino.spi.connector.SchemaTableName;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;

import static io.trino.testing.assertions.Assert.assertEventually;
import static org.assertj.core.api.Assertions.assertThat;

/// Upkeep runs by itself, with a short delay.
final class TestBackgroundUpkeep
        extends AbstractQfcTest
{
    private static final Map<String, String> UPKEEP = Map.of(
            "qfc.maintenance.enabled", "true",
            "qfc.maintenance.delay", "20ms",
            "qfc.expire-snapshots.min-retention", "0s");

    @TempDir
    static Path directory;

    private volatile UpkeepStats newestStats;
    private volatile QfcTransactionManager newestTransactions;
    private volatile BatchWriterFactory newestWriters;
    private volatile long freeBytes = Long.MAX_VALUE;

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.setConnectorExtension(binder -> binder.requestInjection(this))
                .setStoreDecorator(store -> WatchedStore.withFreeBytes(store, () -> freeBytes));
    }

    @Inject
    void setServices(UpkeepStats stats, QfcTransactionManager transactions, BatchWriterFactory writers)
    {
        newestStats = stats;
        newestTransactions = transactions;
        newestWriters = writers;
    }

    @Test
    void testFeedIsCompactedAndQuietTableIsLeftAlone()
            throws InterruptedException
    {
        UpkeepStats stats = createCatalog("fed", UPKEEP);
        feed("fed", "", 12);
        eventually(() -> assertThat(health("fed", "file_count")).isLessThan(5));
        assertThat(computeScalar("SELECT sum(n) FROM fed.s.t")).isEqualTo(66L);
        assertThat(health("fed", "snapshot_count")).isGreaterThan(13);

        eventually(() -> {
            long visits = stats.getVisitCount();
            Uninterruptibles.sleepUninterruptibly(1, TimeUnit.SECONDS);
            assertThat(stats.getVisitCount()).isEqualTo(visits);
        });
        assertThat(stats.getFailureCount()).isZero();
    }

    @Test
    void testTablesAreFoundAfterAStartUnlessReadOnly()
            throws InterruptedException
    {
        createCatalog("earlier", Map.of());
        feed("earlier", "", 6);
        Map<String, String> properties = new HashMap<>(UPKEEP);
        properties.put("qfc.warehouse", directory.resolve("earlier").toString());
        properties.put("qfc.security", "READ_ONLY");
        UpkeepStats readOnly = createCatalog("reading", properties);
        properties.remove("qfc.security");
        createCatalog("later", properties);

        eventually(() -> assertThat(health("earlier", "file_count")).isEqualTo(1));
        assertThat(readOnly.getVisitCount()).isZero();
    }

    @Test
    void testUndroppedTableIsVisited()
    {
        createCatalog("dropping", Map.of());
        feed("dropping", "", 6);
        assertUpdate("DROP TABLE dropping.s.t");
        assertUpdate("CREATE TABLE dropping.s.other (n bigint)");

        Map<String, String> properties = new HashMap<>(UPKEEP);
        properties.put("qfc.warehouse", directory.resolve("dropping").toString());
        UpkeepStats stats = createCatalog("undropping", properties);
        // Upkeep lists the catalog once, and its visit to the other table shows that it has.
        eventually(() -> assertThat(stats.getVisitCount()).isPositive());
        assertUpdate("DROP TABLE dropping.s.other");

        assertUpdate("CALL undropping.system.undrop_table('s', 't')");
        eventually(() -> assertThat(health("undropping", "file_count")).isEqualTo(1));
    }

    /// The commits go past the engine, which would take many times as long over them.
    @Tag("long")
    @Test
    void testTenTimesTheCommits()
            throws IOException
    {
        createCatalog("busy", Map.of("qfc.maintenance.enabled", "true"));
        feed("busy", "", 0);
        TableId id = newestTransactions.call(transaction -> transaction.findTable(new SchemaTableName("s", "t"))).orElseThrow();
        long commits = 0;
        for (long total : List.of(1500L, 15_000L)) {
            for (; commits < total; commits++) {
                TableTransaction table = newestTransactions.call(transaction -> transaction.table(id));
                BatchWriter writer = newestWriters.create(id, table.snapshot().definition(), Long.MAX_VALUE);
                writer.write(BlockArrays.toBatch(new Page(new LongArrayBlock(100, Optional.empty(), new Random(commits).longs(100).toArray()))));
                FileBatch written = writer.finish();
                table.stage(Operation.APPEND, change -> change.add(written));
            }
            eventually(() -> assertThat(health("busy", "file_count")).isLessThan(20));
            assertThat(computeScalar("SELECT count(DISTINCT n) FROM busy.s.t")).isEqualTo(100 * total);

            // What a process that has nothing cached must read, and then holds, to plan a query.
            FaultyStore store = new FaultyStore(new LocalStore(directory.resolve("busy")));
            Iterators.size(new Catalog(store, 1 << 20).table(id).snapshot().files(RowPredicate.TRUE));
            assertThat(store.calls()).hasSizeLessThan(40);
            System.out.printf("After %s commits: %s files, %s requests to plan%n", total, health("busy", "file_count"), store.calls().size());
        }
    }

    @Test
    void testSnapshotsExpire()
    {
        createCatalog("expiring", UPKEEP);
        feed("expiring", "WITH (snapshot_retention = '1s')", 6);
        eventually(() -> assertThat(List.of(health("expiring", "snapshot_count"), health("expiring", "history_size"))).containsExactly(1L, 0L));
        assertThat(computeScalar("SELECT sum(n) FROM expiring.s.t")).isEqualTo(15L);
    }

    @Test
    void testRestsWhileTheDiskIsNearlyFull()
    {
        createCatalog("cramped", UPKEEP);
        freeBytes = 1 << 20;
        try {
            feed("cramped", "", 6);
            eventually(() -> assertThat(computeScalar("SELECT error FROM cramped.system.table_health")).asString().contains("the disk is nearly full"));
            assertThat(health("cramped", "file_count")).isEqualTo(6);
        }
        finally {
            freeBytes = Long.MAX_VALUE;
        }
        eventually(() -> assertThat(health("cramped", "file_count")).isEqualTo(1));
    }

    private UpkeepStats createCatalog(String name, Map<String, String> properties)
    {
        Map<String, String> all = new HashMap<>(properties);
        all.putIfAbsent("qfc.warehouse", directory.resolve(name).toString());
        QfcQueryRunner.createCatalog(getQueryRunner(), name, all);
        return newestStats;
    }

    private void feed(String catalog, String design, int commits)
    {
        assertUpdate("CREATE SCHEMA %s.s".formatted(catalog));
        assertUpdate("CREATE TABLE %s.s.t (n bigint) %s".formatted(catalog, design));
        for (int commit = 0; commit < commits; commit++) {
            assertUpdate("INSERT INTO %s.s.t VALUES %s".formatted(catalog, commit), 1);
        }
    }

    private long health(String catalog, String column)
    {
        return (long) computeScalar("SELECT %s FROM %s.system.table_health".formatted(column, catalog));
    }

    private static void eventually(Runnable assertion)
    {
        assertEventually(new Duration(2, TimeUnit.MINUTES), new Duration(200, TimeUnit.MILLISECONDS), assertion::run);
    }
}
