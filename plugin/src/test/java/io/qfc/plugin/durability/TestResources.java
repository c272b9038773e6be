package io.qfc.plugin.durability;

import com.google.common.util.concurrent.Uninterruptibles;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.store.Store;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.OpenStreams;
import io.qfc.plugin.QfcQueryRunner;
import io.trino.Session;
import io.trino.execution.QueryManager;
import io.trino.spi.QueryId;
import io.trino.testing.DistributedQueryRunner;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

import static io.trino.spi.StandardErrorCode.DIVISION_BY_ZERO;
import static io.trino.spi.StandardErrorCode.EXCEEDED_LOCAL_MEMORY_LIMIT;
import static io.trino.testing.assertions.Assert.assertEventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

/// Memory is reported to the engine, and a cancelled query gives back all that it held.
@Isolated
final class TestResources
        extends AbstractQfcTest
{
    /// Runs until it is cancelled.
    private static final String ENDLESS = "SELECT a.orderkey * 100000 + b.orderkey AS k, a.comment FROM tpch.tiny.lineitem a, tpch.tiny.orders b";

    private final OpenStreams streams = new OpenStreams();
    private final AtomicInteger readsBeforeStall = new AtomicInteger();
    private volatile CountDownLatch stall = new CountDownLatch(0);

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.addCatalogProperty("qfc.writer-memory", "8MB")
                .addCatalogProperty("qfc.row-change-memory", "1MB")
                .addCatalogProperty("qfc.segment-cache.max-size", "0B")
                .setOpenStreams(streams)
                .setSourceDecorator(source -> {
                    if (readsBeforeStall.getAndDecrement() <= 0) {
                        Uninterruptibles.awaitUninterruptibly(stall);
                    }
                    return source;
                });
    }

    @BeforeAll
    void createTables()
    {
        DistributedQueryRunner runner = getDistributedQueryRunner();
        runner.execute("CREATE TABLE big AS SELECT orderkey * 16 + n AS k, comment FROM tpch.tiny.orders, UNNEST(sequence(1, 16)) t(n)");
    }

    @Test
    void testReadersReportMemory()
    {
        assertOperatorHolds("TableScanOperator", "SELECT checksum(comment) FROM big", 100_000);
        assertOperatorHolds("TableScanOperator", "SELECT k FROM big ORDER BY comment LIMIT 5000", 400_000);
        assertOperatorHolds("TableScanOperator", "SELECT max(n) FROM (SELECT k, count(*) n FROM big GROUP BY k)", 3_000_000);
    }

    @Test
    void testDeletionsAndBloomFiltersAreReported()
    {
        // One constant column takes no room, so what is left is a bit for each row
        assertUpdate("CREATE TABLE sparse AS SELECT true AS flag, n FROM TABLE(sequence(0, 999999)) t(n)", 1_000_000);
        assertUpdate("DELETE FROM sparse WHERE n % 2 = 0", 500_000);
        long files = (long) computeScalar("SELECT count(*) FROM \"sparse$files\"");
        assertOperatorHolds("TableScanOperator", "SELECT checksum(flag) FROM sparse", 100_000 / files);

        String copy = "CREATE TABLE %s AS SELECT n FROM sparse";
        assertThat(peakBytes("TableWriterOperator", copy.formatted("bloomy WITH (bloom_filter_columns = ARRAY['n'])"))).isGreaterThan(peakBytes("TableWriterOperator", copy.formatted("bare")) + 100_000);
    }

    @Test
    void testWritersReportMemory()
    {
        assertOperatorHolds("TableWriterOperator", "CREATE TABLE plain AS TABLE big", 1_000_000);
        assertOperatorHolds("TableWriterOperator", "CREATE TABLE sorted WITH (sorted_by = ARRAY['comment']) AS TABLE big", 3_000_000);
        assertOperatorHolds("TableWriterOperator", "CREATE TABLE parted WITH (partitioning = ARRAY['bucket(k, 50)']) AS TABLE big", 1_000_000);
    }

    @Test
    void testQueryFailsPastItsLimit()
    {
        Session small = Session.builder(getSession()).setSystemProperty("query_max_memory_per_node", "2MB").build();
        assertThat(query(small, "SELECT max(n) FROM (SELECT k, count(*) n FROM big GROUP BY k)")).failure().hasErrorCode(EXCEEDED_LOCAL_MEMORY_LIMIT);
        assertThat(query(small, "CREATE TABLE refused WITH (sorted_by = ARRAY['comment']) AS TABLE big")).failure().hasErrorCode(EXCEEDED_LOCAL_MEMORY_LIMIT);
        assertAllReleased();
    }

    /// The engine has no way to learn a merge sink's memory.
    @Test
    void testRowChangesKeepToTheirBudget()
    {
        assertUpdate("CREATE TABLE updated AS TABLE big", 240_000);
        assertUpdate("UPDATE updated SET k = -k", 240_000);
        assertThat((long) computeScalar("SELECT count(*) FROM \"updated$files\"")).isGreaterThan(5);
        assertThat(query("SELECT sum(-k), checksum(comment) FROM updated")).matches("SELECT sum(k), checksum(comment) FROM big");
    }

    @Test
    void testCancelledInsertLeavesNothing()
    {
        assertUpdate("CREATE TABLE target (k bigint, comment varchar) WITH (sorted_by = ARRAY['comment'])");
        cancelWhen("INSERT INTO target " + ENDLESS, () -> assertThat(spillFiles()).isNotEmpty());
        assertThat(dataFiles("target")).isEmpty();
    }

    @Test
    void testCancelledUpdateLeavesNothing()
    {
        assertUpdate("CREATE TABLE halves WITH (partitioning = ARRAY['bucket(k, 2)']) AS TABLE big", 240_000);
        List<Store.Listed> files = dataFiles("halves");
        stallAfter(1);
        cancelWhen("UPDATE halves SET comment = upper(comment)", () -> assertThat(dataFiles("halves")).hasSizeGreaterThan(files.size()));
        assertEventually(() -> assertThat(dataFiles("halves")).isEqualTo(files));
    }

    @Test
    void testFailedUpdateLeavesNothing()
    {
        assertUpdate("CREATE TABLE failing AS TABLE big", 240_000);
        List<Store.Listed> files = dataFiles("failing");
        assertThat(query("UPDATE failing SET k = 1 / (k - 960016)")).failure().hasErrorCode(DIVISION_BY_ZERO);
        assertAllReleased();
        assertEventually(() -> assertThat(dataFiles("failing")).isEqualTo(files));
    }

    @Test
    void testCancelledReadsStop()
    {
        for (String sql : List.of("SELECT checksum(comment) FROM big", "SELECT sum(k + 1) FROM big WHERE comment > 'f'", "SELECT comment, count(*) FROM big GROUP BY 1", "SELECT k FROM big ORDER BY comment LIMIT 5")) {
            stallAfter(0);
            cancelWhen(sql, () -> assertThat(readsBeforeStall).hasNegativeValue());
        }
    }

    /// Further files do not open until the query has been cancelled.
    private void stallAfter(int files)
    {
        readsBeforeStall.set(files);
        stall = new CountDownLatch(1);
    }

    private void cancelWhen(String sql, Runnable underWay)
    {
        CompletableFuture<?> query = CompletableFuture.runAsync(() -> computeActual(sql));
        try {
            assertEventually(underWay::run);
        }
        finally {
            QueryManager queries = getDistributedQueryRunner().getCoordinator().getQueryManager();
            queries.getQueries().stream().filter(info -> info.getQuery().equals(sql)).forEach(info -> queries.cancelQuery(info.getQueryId()));
            stall.countDown();
        }
        assertThatThrownBy(query::join).hasMessageContaining("canceled");
        assertAllReleased();
    }

    private void assertAllReleased()
    {
        assertEventually(() -> {
            assertThat(streams.count()).isZero();
            assertThat(spillFiles()).isEmpty();
            assertThat(Thread.getAllStackTraces().entrySet())
                    .filteredOn(thread -> thread.getKey().getName().startsWith("qfc-"))
                    .noneMatch(thread -> Stream.of(thread.getValue()).anyMatch(frame -> frame.getClassName().startsWith("io.qfc")));
        });
    }

    private void assertOperatorHolds(String operator, String sql, long bytes)
    {
        assertThat(peakBytes(operator, sql)).as(sql).isGreaterThan(bytes);
    }

    private long peakBytes(String operator, String sql)
    {
        QueryId id = getDistributedQueryRunner().executeWithPlan(getSession(), sql).queryId();
        return getDistributedQueryRunner().getCoordinator().getFullQueryInfo(id).getQueryStats().getOperatorSummaries().stream()
                .filter(summary -> summary.getOperatorType().equals(operator))
                .mapToLong(summary -> summary.getPeakUserMemoryReservation().toBytes())
                .max()
                .orElseThrow();
    }

    private List<Store.Listed> dataFiles(String table)
    {
        TableDirectory directory = QfcQueryRunner.table(getDistributedQueryRunner(), table).directory();
        return directory.warehouse().list(directory.path("data"));
    }

    /// A spill file has no name, so only the process's descriptors show it.
    private static List<String> spillFiles()
    {
        Path descriptors = Path.of("/proc/self/fd");
        assumeTrue(Files.isDirectory(descriptors), "open files cannot be listed");
        List<String> files = new ArrayList<>();
        for (File descriptor : descriptors.toFile().listFiles()) {
            try {
                files.add(Files.readSymbolicLink(descriptor.toPath()).toString());
            }
            catch (IOException _) {
                // It has been closed since the listing
            }
        }
        return files.stream().filter(file -> file.contains("qfc-sort-")).toList();
    }
}
