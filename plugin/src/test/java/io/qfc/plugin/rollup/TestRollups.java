package io.qfc.plugin.rollup;

import io.qfc.format.file.FileVerifier;
import io.qfc.format.segment.ByteSource;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.ScanReport;
import io.trino.Session;
import io.trino.spi.QueryId;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;

import static io.qfc.plugin.read.ScanMetrics.ROLLUP_ROWS_READ;
import static io.trino.spi.StandardErrorCode.INVALID_TABLE_PROPERTY;
import static io.trino.testing.QueryAssertions.assertEqualsIgnoreOrder;
import static org.assertj.core.api.Assertions.assertThat;

final class TestRollups
        extends AbstractQfcTest
{
    private static final int ROWS = 60_000;
    private static final String BY_DAY = "count(*), sum(amount), avg(latency), approx_distinct(user_id), tdigest_agg(latency) BY day(ts), country, status";
    /// An event a minute, for about six weeks.
    private static final String EVENTS =
            """
            SELECT id, TIMESTAMP '2026-01-01 00:00:00.000000 UTC' + id * INTERVAL '1' MINUTE AS ts, id * 7919 % 50 AS user_id,
                CAST(ARRAY['US', 'de', 'DE', NULL][1 + id * 31 % 7 % 4] AS varchar) AS country, IF(id % 11 = 0, 500, 200) AS status,
                CAST(id % 13 AS integer) AS latency, IF(id % 3 = 0, CAST(id % 1000 * 0.25 AS decimal(10, 2))) AS amount
            FROM (SELECT a * 1000 + b AS id FROM UNNEST(sequence(0, 59)) x(a), UNNEST(sequence(0, 999)) y(b))""";

    @Override
    protected int nodeCount()
    {
        return 3;
    }

    @BeforeAll
    void createTables()
    {
        assertUpdate("CREATE TABLE source AS " + EVENTS, ROWS);
        createEvents("events", "'%s', 'count(*) BY user_id'".formatted(BY_DAY));
        assertUpdate("CREATE TABLE countries (country, continent, weight) AS VALUES (VARCHAR 'US', 'America', 2), ('DE', 'Europe', 3), ('DE', 'Eurasia', 5), ('FR', 'Europe', 7)", 4);
    }

    private void createEvents(String name, String rollups)
    {
        assertUpdate("CREATE TABLE %s WITH (rollups = ARRAY[%s]) AS SELECT * FROM source".formatted(name, rollups), ROWS);
    }

    @Test
    void testCoveredQueriesScanNothing()
    {
        assertCovered("SELECT country, count(*), sum(amount), avg(amount), count(amount), sum(latency) FROM events GROUP BY 1");
        assertCovered("SELECT date_trunc('month', ts), lower(country), approx_distinct(user_id), value_at_quantile(tdigest_agg(latency), 1) FROM events GROUP BY 1, 2");
        assertCovered("SELECT day_of_week(ts), CAST(ts AS date), min(ts), max(ts) FROM events WHERE status = 500 OR country IS NULL GROUP BY 1, 2");
        assertCovered("SELECT count_if(status >= 500), sum(status), count(DISTINCT country), max(length(country)), round(stddev(status), 6) FROM events");
        assertCovered("SELECT DISTINCT status FROM events WHERE ts >= TIMESTAMP '2026-01-03 00:00:00 UTC'");
        assertCovered("SELECT user_id % 7, count(*) FROM events GROUP BY 1");
        assertCovered("SELECT count(*), sum(amount) FROM events WHERE country = 'FR'");
    }

    @Test
    void testJoinOnAKey()
    {
        assertCovered("SELECT continent, count(*), sum(amount), max(weight) FROM events JOIN countries USING (country) GROUP BY 1");
        assertCovered("SELECT continent, count(*) FROM events e LEFT JOIN countries c ON e.country = c.country GROUP BY 1");
    }

    @Test
    void testOnlyEdgesAreScanned()
    {
        ScanReport report = assertAgrees("SELECT country, sum(amount) FROM events WHERE ts BETWEEN TIMESTAMP '2026-01-02 10:00:00 UTC' AND TIMESTAMP '2026-02-09 03:00:00 UTC' GROUP BY 1");
        assertThat(report.metric(ROLLUP_ROWS_READ)).isPositive();
        assertThat(report.rowsSkipped()).isGreaterThan(ROWS / 2);
    }

    @Test
    void testOtherQueriesScan()
    {
        assertScanned("SELECT hour(ts), count(*) FROM events GROUP BY 1");
        assertScanned("SELECT CAST(ts AT TIME ZONE 'Asia/Kolkata' AS date), count(*) FROM events GROUP BY 1");
        assertScanned("SELECT country, max(amount) FROM events GROUP BY 1");
        assertScanned("SELECT country, count(DISTINCT user_id) FROM events GROUP BY 1");
        assertScanned("SELECT country, count(*) FROM events WHERE latency > 3 GROUP BY 1");
    }

    @Test
    void testHoursNestInTheDaysOfAnotherZone()
    {
        createEvents("hourly", "'count(*) BY hour(ts)'");
        assertCovered("SELECT CAST(ts AT TIME ZONE 'America/New_York' AS date), count(*) FROM hourly GROUP BY 1");
    }

    @Test
    void testValuesThatOnlyFunctionsTellApart()
    {
        assertUpdate(
                """
                CREATE TABLE twins WITH (rollups = ARRAY['count(*) BY zero, instant', 'count(*) BY day(instant)']) AS
                SELECT IF(id % 2 = 0, 0e0, -0e0) AS zero, IF(id % 3 = 0, TIMESTAMP '2026-01-01 23:00:00 UTC', TIMESTAMP '2026-01-02 08:00:00 Asia/Tokyo') AS instant FROM source""",
                ROWS);
        assertCovered("SELECT 1 / zero, count(*) FROM twins GROUP BY 1");
        assertCovered("SELECT day(instant), count(*) FROM twins GROUP BY 1");
    }

    @Test
    void testCoveredQueryIsPushedWhereAScanIsNot()
    {
        Session cluster = with("aggregation_max_single_node_rows", "50000");
        String explain = "EXPLAIN SELECT country, count(*) FROM %s GROUP BY 1";
        assertThat((String) computeScalar(cluster, explain.formatted("source"))).contains("Aggregate[");
        assertThat((String) computeScalar(cluster, explain.formatted("events"))).doesNotContain("Aggregate[");
    }

    @Test
    void testNeverStale()
    {
        String query = "SELECT country, count(*), sum(amount) FROM changing GROUP BY 1";
        String share = "SELECT file_share FROM \"changing$rollups\"";
        assertUpdate("CREATE TABLE changing AS SELECT * FROM source", ROWS);
        assertUpdate("ALTER TABLE changing SET PROPERTIES rollups = ARRAY['count(*), sum(amount) BY country']");
        assertScanned(query);
        assertQuery(share, "VALUES 0");

        computeActual("ALTER TABLE changing EXECUTE optimize");
        assertCovered(query);
        long fileCount = (long) computeScalar("SELECT count(*) FROM \"changing$files\"");
        assertQuery(
                "SELECT definition, record_count, total_size > 0, file_count, file_share FROM \"changing$rollups\"",
                "VALUES ('count(*), sum(amount) BY country', %s, true, %s, 1)".formatted(4 * fileCount, fileCount));

        // Too few rows for a rollup, which optimize then does not try again.
        assertUpdate("INSERT INTO changing SELECT * FROM source WHERE id < 4", 4);
        assertThat(computeScalar(share)).isEqualTo(fileCount / (fileCount + 1.0));
        assertThat(assertAgrees(query).rowsScanned()).isEqualTo(4);
        Object files = computeScalar("SELECT checksum(file_path) FROM \"changing$files\"");
        computeActual("ALTER TABLE changing EXECUTE optimize(file_size_threshold => '1B')");
        assertThat(computeScalar("SELECT checksum(file_path) FROM \"changing$files\"")).isEqualTo(files);

        assertUpdate("DELETE FROM changing WHERE id % 100 = 50", ROWS / 100);
        assertScanned(query);
    }

    @Test
    void testRenamesWideningsAndDrops()
    {
        assertUpdate(
                """
                CREATE TABLE evolving WITH (rollups = ARRAY['sum(n), min(n), count(DISTINCT n), approx_distinct(n), max(amount) BY truncate(k, 10)', 'approx_distinct(amount) BY country']) AS
                SELECT latency AS n, CAST(user_id AS smallint) AS k, amount, country FROM source""",
                ROWS);
        assertUpdate("ALTER TABLE evolving RENAME COLUMN n TO m");
        assertUpdate("ALTER TABLE evolving ALTER COLUMN m SET DATA TYPE bigint");
        assertUpdate("ALTER TABLE evolving ALTER COLUMN k SET DATA TYPE bigint");
        assertUpdate("ALTER TABLE evolving ALTER COLUMN amount SET DATA TYPE decimal(30, 2)");
        assertCovered("SELECT sum(m), min(m), count(DISTINCT m), approx_distinct(m), max(amount) FROM evolving WHERE k >= 20");

        // A wide decimal has another hash, so the sketches have to be built again.
        String sketched = "SELECT country, approx_distinct(amount) FROM evolving GROUP BY 1";
        assertScanned(sketched);
        computeActual("ALTER TABLE evolving EXECUTE optimize");
        assertCovered(sketched);

        assertUpdate("ALTER TABLE evolving DROP COLUMN m");
        assertUpdate("ALTER TABLE evolving ADD COLUMN m bigint");
        assertThat((String) computeScalar("SHOW CREATE TABLE evolving")).contains("rollups = ARRAY['approx_distinct(amount) BY country']");
    }

    @Test
    void testFileGoesWithoutARollupThatCannotBeComputed()
    {
        assertUpdate("CREATE TABLE odd WITH (rollups = ARRAY['tdigest_agg(x)', 'count(x) BY g']) AS SELECT IF(id = 7, nan(), 1) AS x, id % 2 AS g FROM source WHERE id < 100", 100);
        assertQuery("SELECT definition, file_count FROM \"odd$rollups\"", "VALUES ('tdigest_agg(x)', 0), ('count(x) BY g', 1)");
    }

    @Test
    void testStoredSummariesAreMeasures()
    {
        assertUpdate(
                """
                CREATE TABLE sketches WITH (rollups = ARRAY['summary_merge(users) BY country']) AS
                SELECT country, id / 100 AS batch, summary_agg(user_id, CAST(NULL AS hll(12))) AS users FROM source WHERE id < 5000 GROUP BY 1, 2""",
                200);
        assertCovered("SELECT lower(country), summary_cardinality(summary_merge(users)) FROM sketches GROUP BY 1");
    }

    @Test
    void testRecentScans()
    {
        Session session = with("aggregation_min_split_rows", "1000");
        assertThat(rollupAdvice(session, "SELECT user_id, count(*) FROM events GROUP BY 1")).containsExactly("rollup count(*) BY user_id: ");
        String query = "SELECT date_trunc('week', ts), count_if(status = 500), avg(latency) FROM %s WHERE country = 'US' GROUP BY 1";
        String suggested = "avg(latency) BY day(ts), country, status";
        assertThat(rollupAdvice(session, query.formatted("source"))).containsExactly("rollup: Add '%s' to the table property rollups.".formatted(suggested));
        assertThat(rollupAdvice(session, "SELECT id, count(*) FROM source GROUP BY 1")).isEmpty();

        createEvents("advised", "'%s'".formatted(suggested));
        assertCovered(query.formatted("advised"));
    }

    private Set<Object> rollupAdvice(Session session, String sql)
    {
        QueryId query = getQueryRunner().executeWithPlan(session, sql).queryId();
        return computeActual("SELECT offer || ': ' || coalesce(advice, '') FROM system.recent_scans WHERE query_id = '%s' AND offer LIKE 'rollup%%'".formatted(query)).getOnlyColumnAsSet();
    }

    @Test
    void testSyntax()
    {
        assertUpdate("CREATE TABLE spelled (\"by\" bigint, \"a, b\" double, r row(f date)) WITH (rollups = ARRAY['  COUNT( ),Var_Samp( \"a, b\" ) , sum(distinct by)by BY,month(r.f)', 'by r.f'])");
        assertQuery("SELECT definition FROM \"spelled$rollups\"", "VALUES 'count(*), variance(\"a, b\"), sum(DISTINCT by) BY by, month(\"r.f\")', 'BY \"r.f\"'");
        assertUpdate("ALTER TABLE spelled SET PROPERTIES rollups = DEFAULT");
        assertQueryReturnsEmptyResult("SELECT * FROM \"spelled$rollups\"");
    }

    @Test
    void testBadDefinitions()
    {
        assertRefused("'sum(nope) BY country'", "rollups refers to 'nope', which is no column");
        assertRefused("'count(*) BY nope'", "rollups refers to 'nope', which is no column");
        assertRefused("'median(amount)'", "a scan has no aggregate median of (decimal(10,2))");
        assertRefused("'sum(country)'", "a scan has no aggregate sum of (varchar)");
        assertRefused("'sum(*)'", "'sum(*)', which must have only columns");
        assertRefused("'sum(amount * 2)'", "'sum(amount * 2)', which must have only columns");
        assertRefused("'count(*) BY day(country)'", "'day(country)', which cannot be a key: the type is varchar");
        assertRefused("'count(*) BY week(ts)'", "'week(ts)', which is none of x, year(x)");
        assertRefused("'count(*) BY day(ts), hour(ts)'", "has two keys of column 'ts'");
        assertRefused("'country, count(*)'", "'country', which is no aggregate of columns");
        assertRefused("'count(*), count(*)'", "repeats count(*)");
        assertRefused("'count(*)', 'COUNT(*)'", "rollups repeats 'COUNT(*)'");
        assertRefused("'count(*) BY'", "is not of the form");
        assertRefused("''", "is not of the form");
        assertRefused("NULL", "rollups cannot contain null");
        assertRefused("rpad('count(*)', 5000, ' ')", "of up to 4096 characters");
        assertQueryFails("CREATE TABLE old (x bigint) WITH (format_version = 1, rollups = ARRAY['sum(x)'])", "format_version 1 has no rollups");
    }

    private void assertRefused(String rollups, String message)
    {
        assertThat(query("CREATE TABLE refused (LIKE source) WITH (rollups = ARRAY[%s])".formatted(rollups))).failure().hasErrorCode(INVALID_TABLE_PROPERTY).hasMessageContaining(message);
    }

    @Test
    void testFilesVerify()
            throws IOException
    {
        for (Object path : computeActual("SELECT DISTINCT \"$path\" FROM events").getOnlyColumnAsSet()) {
            try (ByteSource source = ByteSource.open(Path.of((String) path))) {
                assertThat(FileVerifier.verify(source).rollups()).hasSize(2);
            }
        }
    }

    private void assertCovered(String sql)
    {
        ScanReport report = assertAgrees(sql);
        assertThat(report.metric(ROLLUP_ROWS_READ)).as(sql).isPositive();
        assertThat(report.rowsScanned()).as(sql).isZero();
    }

    private void assertScanned(String sql)
    {
        ScanReport report = assertAgrees(sql);
        assertThat(report.metric(ROLLUP_ROWS_READ)).as(sql).isZero();
        assertThat(report.rowsScanned()).as(sql).isPositive();
    }

    private ScanReport assertAgrees(String sql)
    {
        ScanReport report = ScanReport.of(getQueryRunner(), getSession(), sql);
        Session engineAlone = Session.builder(getSession()).setSystemProperty("allow_pushdown_into_connectors", "false").build();
        assertEqualsIgnoreOrder(report.result(), getQueryRunner().execute(engineAlone, sql), sql);
        return report;
    }

    private Session with(String property, String value)
    {
        return Session.builder(getSession()).setCatalogSessionProperty("qfc", property, value).build();
    }
}
