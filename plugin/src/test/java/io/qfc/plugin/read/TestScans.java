package io.qfc.plugin.read;

import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.QfcQueryRunner;
import io.qfc.plugin.ScanReport;
import io.qfc.plugin.error.QfcErrorCode;
import io.qfc.plugin.plan.QfcSplit;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.SplitWork;
import io.trino.Session;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.DynamicFilterSnapshot;
import io.trino.spi.connector.MemoryContext;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.TupleDomain;
import io.trino.spi.transaction.IsolationLevel;
import io.trino.spi.type.BigintType;
import io.trino.sql.planner.plan.FilterNode;
import io.trino.sql.planner.plan.TableScanNode;
import io.trino.testing.DistributedQueryRunner;
import io.trino.testing.MaterializedRow;
import io.trino.testing.TestingConnectorSession;
import io.trino.tpch.TpchTable;
import io.trino.util.DynamicFiltersTestUtil.TestingDynamicFilter;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import javax.management.ObjectName;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

import static io.qfc.plugin.read.ScanMetrics.FILES_SKIPPED;
import static io.qfc.plugin.read.ScanMetrics.ROWS_FILTERED;
import static io.qfc.plugin.read.ScanMetrics.SPLITS_SKIPPED;
import static io.qfc.plugin.read.ScanMetrics.ZONES_SKIPPED;
import static io.trino.sql.planner.optimizations.PlanNodeSearcher.searchFrom;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

/// What scans read, skip and tell the planner. Aggregates here are ones that stay with the engine.
final class TestScans
        extends AbstractQfcTest
{
    private static final String JOINS = "join_pushdown_enabled";
    private static final int ZONE_ROWS = 8192;
    private static final int ROWS = 40 * ZONE_ROWS;

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.setTpchTables(List.of(TpchTable.ORDERS, TpchTable.CUSTOMER, TpchTable.NATION));
    }

    @BeforeAll
    void createTables()
    {
        DistributedQueryRunner runner = getDistributedQueryRunner();
        // One file in order of id, whose even keys leave a gap after each zone
        runner.execute(
                Session.builder(runner.getDefaultSession()).setSystemProperty("task_max_writer_count", "1").setSystemProperty("task_concurrency", "1").setSystemProperty("redistribute_writes", "false").setSystemProperty("scale_writers", "false").build(),
                """
                CREATE TABLE events AS
                SELECT id, 2 * id AS even, id * id * 7919 % 100003 AS shuffled, to_hex(md5(to_big_endian_64(id))) AS payload,
                    TIMESTAMP '2024-01-01 00:00:00.000 UTC' + id * INTERVAL '1' MINUTE AS at,
                    CAST(ROW(id, to_hex(sha1(to_big_endian_64(id)))) AS row(id bigint, text varchar)) AS nested
                FROM (SELECT a * 8192 + b AS id FROM UNNEST(sequence(0, 39)) x(a), UNNEST(sequence(0, 8191)) y(b))
                """);
        // Footers and zone maps are now cached, as they are for every query but a file's first
        runner.execute("SELECT checksum(id) FROM events");
    }

    private ScanReport run(String sql)
    {
        return ScanReport.of(getQueryRunner(), getSession(), sql);
    }

    private ScanReport runWithout(String property, String sql)
    {
        return ScanReport.of(getQueryRunner(), without(property), sql);
    }

    private Session without(String... properties)
    {
        Session.SessionBuilder session = Session.builder(getSession());
        for (String property : properties) {
            session.setCatalogSessionProperty("qfc", property, "false");
        }
        return session.build();
    }

    @Test
    void testTwoOfFortyColumns()
    {
        String columns = IntStream.range(0, 40).mapToObj(column -> "from_big_endian_64(xxhash64(to_big_endian_64(id * 40 + %1$s))) AS c%1$s".formatted(column)).collect(joining(", "));
        assertUpdate("CREATE TABLE forty AS SELECT %s FROM UNNEST(sequence(1, 5000)) u(id)".formatted(columns), 5000);
        computeActual("SELECT checksum(c0) FROM forty");

        // Random longs take eight bytes each in any encoding
        assertThat(run("SELECT checksum(c7), checksum(c23) FROM forty").bytesRead()).isBetween(2L * 5000 * 8, 2L * 5200 * 8);
        assertThat(run("SELECT * FROM forty").bytesRead()).isGreaterThan(40L * 5000 * 8);
    }

    @Test
    void testPredicateOutsideEveryZone()
    {
        ScanReport outsideFile = run("SELECT * FROM events WHERE id < 0");
        assertThat(outsideFile.bytesRead()).isZero();
        assertThat(outsideFile.metric(FILES_SKIPPED)).isEqualTo(1);

        ScanReport betweenZones = run("SELECT * FROM events WHERE even = " + (2 * ZONE_ROWS - 1));
        assertThat(betweenZones.result().getRowCount()).isZero();
        assertThat(betweenZones.bytesRead()).isZero();
        assertThat(betweenZones.rowsSkipped()).isEqualTo(ROWS);
        assertThat(betweenZones.metric(SPLITS_SKIPPED)).isGreaterThan(1);
    }

    @Test
    void testLateMaterialization()
    {
        String sql = "SELECT payload FROM events WHERE shuffled = 7919 AND id % 100003 < 100000";
        ScanReport pushed = run(sql);
        ScanReport plain = runWithout("predicate_pushdown_enabled", sql);
        assertThat(pushed.result().getOnlyColumnAsSet()).isNotEmpty().isEqualTo(plain.result().getOnlyColumnAsSet());
        assertThat(pushed.rowsReturned()).isLessThan(10);
        assertThat(plain.rowsReturned()).isEqualTo(ROWS);
        assertThat(pushed.bytesRead()).isLessThan(run("SELECT checksum(payload) FROM events").bytesRead() / 2);
    }

    /// Far more values than the engine keeps in a dynamic filter, or than it leaves a domain before widening it.
    @Test
    void testLargeFiltersStayExact()
    {
        for (int step : List.of(3, 7, 101)) {
            String join = "SELECT count(*), sum(e.id) FROM events e JOIN (SELECT id FROM events WHERE id %% %s = 0) keys ON e.id = keys.id".formatted(step);
            long count = Math.ceilDiv(ROWS, step);
            assertQuery(join, "VALUES (%s, %s)".formatted(count, step * count * (count - 1) / 2));
        }
        String list = IntStream.range(0, 3000).mapToObj(value -> String.valueOf(3 * value)).collect(joining(", "));
        assertQuery("SELECT count(*) FROM events WHERE id IN (%s)".formatted(list), "VALUES 3000");
    }

    @Test
    void testZonesThatMatchWholeAreNotEvaluated()
    {
        ScanReport report = run("SELECT count_if(rand() < 2) FROM events WHERE id >= " + ZONE_ROWS);
        assertThat(report.result().getOnlyValue()).isEqualTo((long) ROWS - ZONE_ROWS);
        // The zone map alone
        assertThat(report.bytesRead()).isLessThan(2000);
    }

    @Test
    void testCountWithNoColumnProjected()
    {
        assertThat(query("SELECT count_if(rand() < 2) FROM events WHERE id BETWEEN 100 AND 20099 AND payload NOT LIKE 'x%'")).matches("VALUES BIGINT '20000'");
        assertQuery("SELECT count(*) FROM orders WHERE comment LIKE '%ly%' AND custkey < 700");
    }

    @Test
    void testExpressionsAreEnforced()
    {
        for (String predicate : List.of(
                "id < 5 OR shuffled = 3",
                "NOT (id < shuffled)",
                "id IS DISTINCT FROM shuffled",
                "payload LIKE '%AB_D%'",
                "nested.id IN (1, 5) OR nested.text IS NULL",
                "date_trunc('week', at AT TIME ZONE 'Asia/Tokyo') = TIMESTAMP '2024-02-05 00:00:00 Asia/Tokyo'",
                "CAST(at AS date) = DATE '2024-03-01'",
                "year(at) = 2024 AND hour(at) BETWEEN 3 AND 5")) {
            String sql = "SELECT even FROM events WHERE id < 100 AND (%s)".formatted(predicate);
            assertThat(query(sql)).isFullyPushedDown();
        }
        assertThat(query(without("predicate_pushdown_enabled"), "SELECT even FROM events WHERE id < 5")).isNotFullyPushedDown(FilterNode.class);
        assertThat(query(without("expression_pushdown_enabled"), "SELECT even FROM events WHERE id < 5 OR shuffled = 3")).isNotFullyPushedDown(FilterNode.class);
        assertThat(query("SELECT even FROM events WHERE reverse(payload) = 'abc'")).isNotFullyPushedDown(FilterNode.class);
    }

    @Test
    void testListOfRealsWithZeroStaysWithTheEngine()
    {
        assertUpdate("CREATE TABLE reals AS SELECT * FROM (VALUES REAL '-0', REAL '0', REAL '1') t(r)", 3);
        assertThat(query("SELECT r FROM reals WHERE r IN (REAL '0', REAL '5')")).isNotFullyPushedDown(FilterNode.class);
        assertThat(query("SELECT r FROM reals WHERE r NOT IN (REAL '0', REAL '5')")).isNotFullyPushedDown(FilterNode.class);
        assertThat(query("SELECT r FROM reals WHERE r IN (REAL '1', REAL '5')")).isFullyPushedDown();
    }

    @Test
    void testListOfRealsKeepsBothZerosBesideAnotherFilter()
    {
        assertUpdate("CREATE TABLE zeros AS SELECT r, CAST(ROW(r) AS row(r real)) AS nested, k FROM (VALUES (REAL '-0', 1), (REAL '0', 1), (REAL '1', 1), (REAL '1', 2)) t(r, k)", 4);
        for (String column : List.of("r", "nested.r")) {
            assertThat(computeScalar("SELECT count(*) FROM zeros WHERE %s IN (REAL '0', REAL '-0', REAL '1', REAL '5') AND k = 1".formatted(column))).isEqualTo(3L);
        }
    }

    @Test
    void testPrefixThatIsLongerThanTheType()
    {
        assertUpdate("CREATE TABLE codes AS SELECT CAST(code AS varchar(3)) AS code FROM (VALUES 'abc', 'abd') t(code)", 2);
        for (String predicate : List.of("code LIKE 'abcd%'", "starts_with(code, 'abcd')")) {
            assertThat(query("SELECT code FROM codes WHERE " + predicate)).returnsEmptyResult();
            assertThat(query("SELECT code FROM codes WHERE %s OR code = 'abd'".formatted(predicate))).matches("VALUES 'abd'");
        }
    }

    @Test
    void testTimeExpressionsPrune()
    {
        for (String predicate : List.of("CAST(at AS date) = DATE '2024-03-01'", "date_trunc('day', at AT TIME ZONE 'Asia/Tokyo') = TIMESTAMP '2024-03-01 00:00:00 Asia/Tokyo'")) {
            ScanReport report = run("SELECT id FROM events WHERE " + predicate);
            assertThat(report.result().getRowCount()).isEqualTo(24 * 60);
            assertThat(report.rowsSkipped()).isGreaterThanOrEqualTo(ROWS - 2 * ZONE_ROWS);
        }
    }

    @Test
    void testDereference()
    {
        String sql = "SELECT checksum(nested.id) FROM events";
        assertThat(run(sql).bytesRead()).isLessThan(runWithout("projection_pushdown_enabled", sql).bytesRead() / 10);
        assertThat(run("SELECT nested.text FROM events WHERE nested.id = 5").rowsSkipped()).isEqualTo(ROWS - ZONE_ROWS);
    }

    @Test
    void testLambdaArgumentDoesNotCaptureColumn()
    {
        assertUpdate("CREATE TABLE lambdas AS SELECT 100 AS x, ARRAY[1, 2] AS a, CAST(ROW(7) AS row(f integer)) AS r", 1);
        assertThat(query("SELECT transform(a, x -> x + t.x), r.f FROM lambdas t")).matches("VALUES (ARRAY[101, 102], 7)");
    }

    @Test
    void testTruncationOfTheFirstDate()
    {
        assertUpdate("CREATE TABLE first_date AS SELECT * FROM (VALUES DATE '-5877641-06-23', DATE '2024-01-03') t(d)", 2);
        assertThat(query("SELECT d FROM first_date WHERE date_trunc('week', d) = DATE '2024-01-01'")).matches("VALUES DATE '2024-01-03'");
        assertThat(query("SELECT d FROM first_date WHERE date_trunc('quarter', d) >= DATE '2000-01-01'")).matches("VALUES DATE '2024-01-03'");
    }

    @Test
    void testLimit()
    {
        ScanReport unfiltered = run("SELECT payload FROM events LIMIT 10");
        assertThat(unfiltered.splits()).isEqualTo(1);
        assertThat(unfiltered.rowsReturned()).isEqualTo(10);
        assertThat(runWithout("limit_pushdown_enabled", "SELECT payload FROM events LIMIT 10").rowsReturned()).isGreaterThanOrEqualTo(ZONE_ROWS);

        ScanReport filtered = run("SELECT id FROM events WHERE shuffled > 50000 LIMIT 10");
        assertThat(filtered.result().getRowCount()).isEqualTo(10);
        assertThat(filtered.metric(ROWS_FILTERED)).isLessThanOrEqualTo(filtered.splits() * ZONE_ROWS);
    }

    @Test
    void testDynamicFilters()
    {
        String bySortedKey = "SELECT payload FROM events JOIN nation ON id = nationkey WHERE name LIKE 'F%'";
        assertThat(runWithout(JOINS, bySortedKey).rowsSkipped()).isEqualTo(ROWS - ZONE_ROWS);
        assertThat(runWithout(JOINS, bySortedKey).metric(ZONES_SKIPPED)).isPositive();
        assertThat(ScanReport.of(getQueryRunner(), without(JOINS, "dynamic_filter_pushdown_enabled"), bySortedKey).rowsSkipped()).isZero();

        String byShuffledKey = "SELECT id FROM events JOIN orders ON shuffled = orderkey WHERE custkey = 370";
        ScanReport filtered = runWithout(JOINS, byShuffledKey);
        ScanReport pruned = ScanReport.of(getQueryRunner(), without(JOINS, "dynamic_row_filtering_enabled"), byShuffledKey);
        assertThat(filtered.result().getOnlyColumnAsSet()).isNotEmpty().isEqualTo(pruned.result().getOnlyColumnAsSet());
        assertThat(filtered.rowsReturned()).isLessThan(1000);
        assertThat(pruned.rowsReturned()).isGreaterThan(ROWS);
    }

    @Test
    void testDynamicFilterThatArrivesDuringSplit()
            throws Exception
    {
        Connector connector = getDistributedQueryRunner().getCoordinator().getConnector("qfc");
        ConnectorSession session = TestingConnectorSession.builder().setPropertyMetadata(connector.getSessionProperties()).build();
        ConnectorTransactionHandle transaction = connector.beginTransaction(IsolationLevel.READ_COMMITTED, true, true);
        ConnectorMetadata metadata = connector.getMetadata(session, transaction);
        ConnectorTableHandle table = metadata.getTableHandle(session, new SchemaTableName("tpch", "events"), Optional.empty(), Optional.empty());
        ColumnHandle column = metadata.getColumnHandles(session, table).get("shuffled");
        ConnectorSplit split = connector.getSplitManager().getSplits(transaction, session, table, Set.of(column), Constraint.alwaysTrue()).getNextBatch(1, DynamicFilterSnapshot.EMPTY).get().getFirst();

        TestingDynamicFilter filter = new TestingDynamicFilter(1);
        try (ConnectorPageSource source = connector.getPageSourceProviderFactory().createPageSourceProvider()
                .createPageSource(transaction, session, split, table, Optional.empty(), List.of(column), filter, MemoryContext.NO_LIMIT)) {
            assertThat(source.getNextSourcePage().getPositionCount()).isEqualTo(8 * ZONE_ROWS);
            filter.update(TupleDomain.withColumnDomains(Map.of(column, Domain.singleValue(BigintType.BIGINT, 7919L))));
            long laterRows = 0;
            while (!source.isFinished()) {
                SourcePage page = source.getNextSourcePage();
                laterRows += page == null ? 0 : page.getPositionCount();
            }
            long matches = LongStream.range(8 * ZONE_ROWS, ((SplitWork.FileRange) ((QfcSplit) split).work()).endRow()).filter(id -> id * id * 7919 % 100003 == 7919).count();
            assertThat(laterRows).isPositive().isEqualTo(matches);
        }
        connector.commit(transaction);
    }

    @Test
    void testExplain()
    {
        String sql = "SELECT id FROM events WHERE id BETWEEN 5 AND 9 AND even NOT IN (12, 14) AND (payload LIKE '%it''s%' OR shuffled < even) LIMIT 3";
        assertThat((String) computeScalar("EXPLAIN " + sql))
                .contains("id >= 5 AND id <= 9", "even NOT IN (12, 14)", "(payload LIKE '%it''s%' OR shuffled < even)", "LIMIT 3");
        assertThat((String) computeScalar("EXPLAIN ANALYZE VERBOSE SELECT id FROM events WHERE id = 5"))
                .contains("filesSkipped", "zonesSkipped", "rowsSkipped", "bytesRead");
    }

    @Test
    void testStatistics()
    {
        assertThat(query("SHOW STATS FOR (SELECT nationkey, name, regionkey FROM nation)")).skippingTypesCheck().matches(
                """
                VALUES
                    ('nationkey', NULL, 25e0, 0e0, NULL, '0', '24'),
                    ('name', 177e0, 25e0, 0e0, NULL, NULL, NULL),
                    ('regionkey', NULL, 5e0, 0e0, NULL, '0', '4'),
                    (NULL, NULL, NULL, NULL, 25e0, NULL, NULL)
                """);
        assertUpdate("CREATE TABLE fresh AS SELECT 1 AS a", 1);
        assertUpdate("INSERT INTO fresh VALUES 1, 9, NULL", 3);
        assertThat(query("SHOW STATS FOR fresh")).skippingTypesCheck().matches("VALUES ('a', CAST(NULL AS double), 2e0, 0.25e0, NULL, '1', '9'), (NULL, NULL, NULL, NULL, 4e0, NULL, NULL)");
    }

    @Test
    void testFilteredStatistics()
    {
        for (String rows : List.of(
                "events WHERE id < 50000",
                "events WHERE id BETWEEN 100000 AND 200000 AND even > 0",
                "events WHERE shuffled > 75000",
                "events WHERE nested.id >= 300000",
                "orders WHERE orderpriority = '1-URGENT'",
                "orders WHERE orderpriority NOT IN ('1-URGENT', '5-LOW')",
                "orders WHERE orderdate < DATE '1993-01-01' OR custkey < 300")) {
            List<MaterializedRow> statistics = computeActual("SHOW STATS FOR (SELECT * FROM %s)".formatted(rows)).getMaterializedRows();
            assertThat((double) statistics.getLast().getField(4)).as(rows).isCloseTo((long) computeScalar("SELECT count(*) FROM " + rows), withinPercentage(10));
        }
    }

    @Test
    void testJoinsAreReordered()
    {
        String sql = "SELECT o.comment FROM nation n JOIN customer c ON n.nationkey = c.nationkey JOIN orders o ON c.custkey = o.custkey WHERE n.name = 'PERU'";
        assertThat(scanOrder(without(JOINS), sql)).containsExactly("orders", "customer", "nation");
        assertThat(scanOrder(without(JOINS, "statistics_enabled"), sql)).containsExactly("nation", "customer", "orders");
    }

    @Test
    void testEnforcedPredicateIsInferredAcrossJoin()
    {
        assertThat((String) computeScalar("EXPLAIN SELECT payload, clerk FROM (SELECT * FROM orders WHERE orderkey < 33) JOIN events ON id = orderkey")).contains("WHERE id < 33");
    }

    /// The tables from the probe side to the innermost build side.
    private List<String> scanOrder(Session session, String sql)
    {
        return searchFrom(getQueryRunner().executeWithPlan(session, sql).queryPlan().orElseThrow().getRoot())
                .whereIsInstanceOfAny(TableScanNode.class)
                .findAll().stream()
                .map(scan -> ((QfcTableHandle) ((TableScanNode) scan).getTable().connectorHandle()).name().getTableName())
                .toList();
    }

    @Test
    void testSplitsAreRowGroups()
    {
        assertUpdate("CREATE TABLE grouped WITH (layout = 'ROW_GROUPS', row_group_rows = 100) AS SELECT * FROM UNNEST(sequence(1, 950)) u(id)", 950);
        assertThat(run("SELECT checksum(id) FROM grouped").splits()).isEqualTo(10);
        assertThat(run("SELECT checksum(id) FROM grouped WHERE id > 850").splits()).isEqualTo(2);
    }

    @Test
    void testDamagedFileIsNamed()
            throws IOException
    {
        assertUpdate("CREATE TABLE damaged AS SELECT comment FROM nation", 25);
        Path file = Path.of((String) computeScalar("SELECT DISTINCT \"$path\" FROM damaged"));
        byte[] bytes = Files.readAllBytes(file);
        bytes[10] ^= 1;
        Files.write(file, bytes);
        assertThat(query("SELECT * FROM damaged")).failure()
                .hasErrorCode(QfcErrorCode.QFC_CORRUPT_FILE)
                .hasMessageContainingAll(file.toString(), "column comment", "checksum mismatch");

        Files.write(file, Arrays.copyOf(bytes, 100));
        assertThat(query("SELECT * FROM damaged")).failure().hasErrorCode(QfcErrorCode.QFC_CORRUPT_FILE).hasMessageContainingAll(file.toString(), "has 100 bytes");

        Files.delete(file);
        assertThat(query("SELECT * FROM damaged")).failure().hasErrorCode(QfcErrorCode.QFC_MISSING_FILE).hasMessageContaining(file.toString());
    }

    /// A second catalog on the same warehouse has caches of its own.
    @Test
    void testCaches()
            throws Exception
    {
        QfcQueryRunner.createCatalog(getQueryRunner(), "small", Map.of(
                "qfc.warehouse", QfcQueryRunner.warehouse(getDistributedQueryRunner()).toString(),
                "qfc.segment-cache.max-size", "2MB",
                "qfc.memory-mapping-enabled", "true"));
        String sql = "SELECT checksum(totalprice) FROM small.tpch.orders";
        assertThat(run(sql).bytesRead()).isPositive();
        assertThat(cacheCounter("Segments.MissCount")).isPositive();
        assertThat(cacheCounter("Segments.HitCount")).isZero();
        assertThat(run(sql).bytesRead()).isZero();
        assertThat(cacheCounter("Segments.HitCount")).isPositive();
        assertThat(cacheCounter("Footers.HitCount")).isPositive();

        assertThat(query("SELECT checksum(payload) FROM small.tpch.events")).matches("SELECT checksum(payload) FROM events");
        assertThat(cacheCounter("Segments.EvictionCount")).isPositive();
        assertThat(cacheCounter("Segments.SizeInBytes")).isBetween(1L, 2L << 20);
    }

    private static long cacheCounter(String name)
            throws Exception
    {
        return (long) ManagementFactory.getPlatformMBeanServer().getAttribute(new ObjectName("qfc.read:type=FileCache,name=small"), name);
    }
}
