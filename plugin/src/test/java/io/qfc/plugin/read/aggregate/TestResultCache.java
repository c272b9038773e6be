package io.qfc.plugin.read.aggregate;

import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.ScanReport;
import io.trino.Session;
import io.trino.metadata.QualifiedObjectName;
import io.trino.spi.security.ViewExpression;
import io.trino.spi.type.TimeZoneKey;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

import static io.qfc.plugin.read.ScanMetrics.RESULT_CACHE_BYTES;
import static io.qfc.plugin.read.ScanMetrics.RESULT_CACHE_HITS;
import static io.qfc.plugin.read.ScanMetrics.RESULT_CACHE_MISSES;
import static io.trino.testing.QueryAssertions.assertEqualsIgnoreOrder;
import static io.trino.testing.TestingAccessControlManager.TestingPrivilegeType.SELECT_COLUMN;
import static io.trino.testing.TestingAccessControlManager.privilege;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

final class TestResultCache
        extends AbstractQfcTest
{
    private static final int ROWS = 400_000;

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.addCatalogProperty("qfc.result-cache.max-size", "8MB");
    }

    @BeforeAll
    void createTable()
    {
        assertUpdate(
                """
                CREATE TABLE source WITH (sorted_by = ARRAY['id']) AS
                SELECT id, TIMESTAMP '2026-01-01 00:00:00' + id * INTERVAL '1' SECOND AS ts, id % 7 AS g, CAST(id % 100 AS integer) AS v
                FROM (SELECT a * 1000 + b AS id FROM UNNEST(sequence(0, 399)) x(a), UNNEST(sequence(0, 999)) y(b))""",
                ROWS);
    }

    @Test
    void testOnlyNewDataIsScanned()
    {
        copy("growing");
        String query = "SELECT g, count(*), sum(v), count(DISTINCT v), approx_distinct(id) FROM growing GROUP BY 1";
        assertThat(run(query).rowsScanned()).isEqualTo(10_000);
        ScanReport repeated = run(query);
        assertThat(repeated.rowsScanned()).isZero();
        assertThat(repeated.bytesRead()).isZero();
        assertThat(repeated.metric(RESULT_CACHE_HITS)).isEqualTo(1);
        assertThat(repeated.metric(RESULT_CACHE_BYTES)).isPositive();

        assertUpdate("INSERT INTO growing SELECT * FROM source WHERE id < 20", 20);
        ScanReport grown = run(query);
        assertThat(grown.rowsScanned()).isEqualTo(20);
        assertThat(grown.metric(RESULT_CACHE_MISSES)).isEqualTo(1);
    }

    @Test
    void testThreadsShareOneResult()
    {
        Session manyMorsels = with("aggregation_min_split_rows", "1000");
        String query = "SELECT v, max(id), count(*) FROM source GROUP BY 1";
        assertThat(run(manyMorsels, query).rowsScanned()).isEqualTo(ROWS);
        assertThat(run(manyMorsels, query).rowsScanned()).isZero();
    }

    @Test
    void testSlidingWindowScansItsEdges()
    {
        Session smallRanges = with("aggregation_min_split_rows", "1000");
        String query = "SELECT g, sum(v) FROM source WHERE v <> 5 AND ts BETWEEN TIMESTAMP '2026-01-01 01:%1$s:00' AND TIMESTAMP '2026-01-05 12:%1$s:00' GROUP BY 1";
        long first = run(smallRanges, query.formatted(10)).rowsScanned();
        ScanReport slid = run(smallRanges, query.formatted(20));
        assertThat(slid.metric(RESULT_CACHE_MISSES)).isEqualTo(2);
        assertThat(slid.rowsScanned()).isPositive().isLessThan(first);
        assertThat(slid.metric(RESULT_CACHE_HITS)).isPositive();
        assertThat(run(smallRanges, query.formatted(20).replace("<> 5", "<> 6")).metric(RESULT_CACHE_HITS)).isZero();
    }

    @Test
    void testKeyHasDeletionsAndTypes()
    {
        copy("changing");
        String query = "SELECT g, max(v), count(*) FROM changing GROUP BY 1";
        run(query);
        for (String change : List.of("DELETE FROM changing WHERE id = 5", "DELETE FROM changing WHERE v = 99", "ALTER TABLE changing ALTER COLUMN v SET DATA TYPE bigint")) {
            computeActual(change);
            assertThat(run(query).metric(RESULT_CACHE_HITS)).as(change).isZero();
            assertThat(run(query).metric(RESULT_CACHE_HITS)).as(change).isEqualTo(1);
        }
        assertUpdate("ALTER TABLE changing DROP COLUMN v");
        assertUpdate("ALTER TABLE changing ADD COLUMN v bigint DEFAULT 3");
        assertThat(run(query).metric(RESULT_CACHE_HITS)).isZero();
    }

    @Test
    void testKeyHasTheSessionZoneOnlyWhereItMatters()
    {
        Session tokyo = Session.builder(getSession()).setTimeZoneKey(TimeZoneKey.getTimeZoneKey("Asia/Tokyo")).build();
        String zoned = "SELECT g, max(to_unixtime(CAST(ts AS timestamp(3) with time zone))) FROM source GROUP BY 1";
        String plain = "SELECT g, min(ts) FROM source GROUP BY 1";
        run(zoned);
        run(plain);
        assertThat(run(tokyo, zoned).metric(RESULT_CACHE_MISSES)).isEqualTo(1);
        assertThat(run(tokyo, plain).metric(RESULT_CACHE_HITS)).isEqualTo(1);
    }

    @Test
    void testKeyHasTheDimension()
    {
        assertUpdate("CREATE TABLE names (g, name) AS VALUES (BIGINT '1', 'one'), (2, 'two')", 2);
        String query = "SELECT name, count(*) FROM source JOIN names USING (g) GROUP BY 1";
        run(query);
        assertThat(run(query).rowsScanned()).isZero();
        assertUpdate("UPDATE names SET name = 'uno' WHERE g = 1", 1);
        assertThat(run(query).metric(RESULT_CACHE_MISSES)).isEqualTo(1);
    }

    @Test
    void testNothingIsKeptOfAPartialScan()
    {
        ScanReport.withCachedResults(getQueryRunner(), getSession(), "SELECT DISTINCT id / 1000 FROM source LIMIT 1");
        assertThat(run("SELECT DISTINCT id / 1000 FROM source").metric(RESULT_CACHE_HITS)).isZero();

        String groups = "SELECT id / 2000 AS k, sum(v) AS total FROM source GROUP BY 1";
        Session awaitsFilter = Session.builder(with("dynamic_filtering_wait_timeout", "1h")).setSystemProperty("join_reordering_strategy", "NONE").build();
        ScanReport joined = run(awaitsFilter, "SELECT total FROM (%s) JOIN tpch.tiny.nation ON k = nationkey WHERE name = 'PERU'".formatted(groups));
        assertThat(joined.rowsReturned()).as("rows of the dynamically filtered scan and of nation").isLessThan(ROWS / 2000);
        assertThat(run(groups).metric(RESULT_CACHE_HITS)).isZero();
    }

    @Test
    void testLargeResultIsNotKeptAndEvictsNothing()
    {
        String small = "SELECT g, avg(v) FROM source GROUP BY 1";
        String large = "SELECT id, count(*) FROM source GROUP BY 1 HAVING count(*) > 1";
        run(small);
        run(large);
        assertThat(run(large).metric(RESULT_CACHE_MISSES)).isEqualTo(1);
        assertThat(run(small).metric(RESULT_CACHE_HITS)).isEqualTo(1);
    }

    @Test
    void testQueriesThatArriveTogetherComputeOnce()
            throws Exception
    {
        String query = "SELECT g, count(DISTINCT id % 1000) FROM source GROUP BY 1";
        try (ExecutorService clients = Executors.newFixedThreadPool(6)) {
            long rowsScanned = 0;
            for (Future<ScanReport> report : clients.invokeAll(Collections.<Callable<ScanReport>>nCopies(6, () -> ScanReport.withCachedResults(getQueryRunner(), getSession(), query)))) {
                rowsScanned += report.get().rowsScanned();
            }
            assertThat(rowsScanned).isEqualTo(ROWS);
        }
    }

    @Test
    void testAccessRulesHoldOnAHit()
    {
        copy("guarded");
        String query = "SELECT g, sum(v) FROM guarded GROUP BY 1";
        run(query);
        assertAccessDenied(query, "Cannot select from columns .*", privilege("guarded.v", SELECT_COLUMN));

        QualifiedObjectName table = new QualifiedObjectName("qfc", "tpch", "guarded");
        try {
            getQueryRunner().getAccessControl().rowFilter(table, getSession().getUser(), ViewExpression.builder().expression("id < 100").build());
            assertThat(run(query).metric(RESULT_CACHE_HITS)).isZero();
            getQueryRunner().getAccessControl().reset();
            getQueryRunner().getAccessControl().columnMask(table, "v", getSession().getUser(), ViewExpression.builder().expression("v % 2").build());
            assertThat(run(query).metric(RESULT_CACHE_HITS)).isZero();
        }
        finally {
            getQueryRunner().getAccessControl().reset();
        }
    }

    private void copy(String name)
    {
        assertUpdate("CREATE TABLE %s AS SELECT * FROM source WHERE id < 10000".formatted(name), 10_000);
    }

    private ScanReport run(String sql)
    {
        return run(getSession(), sql);
    }

    /// Also holds the answer to that of the engine alone.
    private ScanReport run(Session session, String sql)
    {
        ScanReport report = ScanReport.withCachedResults(getQueryRunner(), session, sql);
        Session engineAlone = Session.builder(session).setSystemProperty("allow_pushdown_into_connectors", "false").build();
        assertEqualsIgnoreOrder(report.result(), getQueryRunner().execute(engineAlone, sql), sql);
        return report;
    }

    private Session with(String property, String value)
    {
        return Session.builder(getSession()).setCatalogSessionProperty("qfc", property, value).build();
    }
}
