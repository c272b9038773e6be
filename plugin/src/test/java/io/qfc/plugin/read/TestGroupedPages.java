package io.qfc.plugin.read;

import com.google.common.collect.HashMultiset;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.ScanReport;
import io.trino.Session;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.util.stream.IntStream;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

final class TestGroupedPages
        extends AbstractQfcTest
{
    private static final int ROWS = 60_000;

    @Override
    protected int nodeCount()
    {
        return 3;
    }

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.withMemoryCatalog();
    }

    @BeforeAll
    void createTable()
    {
        computeActual(
                oneWriter(),
                """
                CREATE TABLE views AS SELECT i AS id,
                    DATE '2024-01-01' + INTERVAL '1' DAY * (i / 20000) AS day,
                    ARRAY['US', 'DE', NULL, 'IN'][1 + h % 4] AS country,
                    ARRAY[0e0, -0e0, nan()][1 + h / 4 % 3] AS zero,
                    'page ' || CAST(h % 3000 AS varchar) AS url,
                    IF(h % 10 > 0, h % 1000) AS latency,
                    ARRAY[h] AS tags
                FROM (SELECT i, abs(from_big_endian_32(substr(md5(to_big_endian_64(i)), 1, 4)) + BIGINT '0') AS h FROM TABLE(sequence(0, 59999)) s(i)) ORDER BY 1""");
    }

    @Test
    void testAggregationsThatAreNeverOffered()
    {
        assertGrouped("SELECT day, sum(CASE WHEN latency >= 500 THEN 1 ELSE 0 END) FROM views GROUP BY 1");
        assertGrouped("SELECT country, count(*) FILTER (WHERE latency < 10), sum(latency) FROM views GROUP BY 1");
        assertGrouped("SELECT country, day, count(*), sum(latency) FROM views GROUP BY ROLLUP (country, day)");
        assertGrouped("SELECT country, approx_percentile(latency, 1e0), checksum(CAST(zero AS varchar)) FROM views GROUP BY 1");
    }

    @Test
    void testAggregationsThatAreDeclined()
    {
        assertGrouped("SELECT country, checksum(tags), checksum(id) FROM views GROUP BY 1");
        assertGrouped("SELECT url, day, checksum(latency) FROM views WHERE latency <> 5 GROUP BY 1, 2");
        assertGrouped("SELECT zero IS NULL, checksum(id) FROM views GROUP BY 1");
        assertNotGrouped("SELECT checksum(country), sum(latency) FROM views");
    }

    @Test
    void testConditionsOnOneColumnBecomeOne()
    {
        String tiers = "SELECT CASE WHEN latency < 50 THEN 'fast' WHEN NOT latency < 200 THEN 'slow' WHEN latency IS NULL THEN 'none' ELSE 'normal' END, count(*) FROM views GROUP BY 1";
        assertThat((String) computeScalar("EXPLAIN " + tiers)).contains("conditions(latency < 50, latency >= 200, latency IS NULL)");
        assertGrouped(tiers);
        assertGrouped("SELECT CASE %s END, count(*) FROM views GROUP BY 1".formatted(IntStream.range(1, 9).mapToObj("WHEN latency < %1$s00 THEN %1$s"::formatted).collect(joining(" "))));

        assertThat((String) computeScalar("EXPLAIN SELECT country, count_if(latency < 50), count_if(latency < 200) FROM views GROUP BY 1")).doesNotContain("Aggregate[");
    }

    @Test
    void testOtherScansAreLeftAlone()
    {
        assertNotGrouped("SELECT max(x) FROM (SELECT country || 'a', latency + random(1) AS x FROM views LIMIT 100000)");
        assertNotGrouped("SELECT country, sum(latency) FROM views JOIN (VALUES 'US', 'DE') c(code) ON country = code GROUP BY 1");
        assertNotGrouped("SELECT id, country FROM views");
        assertNotGrouped("SELECT url, country FROM views");
    }

    @Test
    void testCopiesKeepTheirOrder()
    {
        ScanReport copy = ScanReport.of(getQueryRunner(), oneWriter(), "CREATE TABLE narrow AS SELECT country, latency FROM views");
        assertThat(copy.metric(ScanMetrics.ROWS_GROUPED)).isZero();
        ScanReport whole = ScanReport.of(getQueryRunner(), getSession(), "CREATE TABLE memory.default.narrow AS SELECT * FROM narrow");
        assertThat(whole.metric(ScanMetrics.ROWS_GROUPED)).isZero();
    }

    private void assertGrouped(String sql)
    {
        assertThat(assertSameAsUngrouped(sql).metric(ScanMetrics.ROWS_GROUPED)).as(sql).isGreaterThan(ROWS / 2);
    }

    private void assertNotGrouped(String sql)
    {
        assertThat(assertSameAsUngrouped(sql).metric(ScanMetrics.ROWS_GROUPED)).as(sql).isZero();
    }

    private ScanReport assertSameAsUngrouped(String sql)
    {
        ScanReport on = ScanReport.of(getQueryRunner(), getSession(), sql);
        ScanReport off = ScanReport.of(getQueryRunner(), Session.builder(getSession()).setCatalogSessionProperty("qfc", "grouped_pages_enabled", "false").build(), sql);
        assertThat(off.metric(ScanMetrics.ROWS_GROUPED)).isZero();
        assertThat(HashMultiset.create(on.result().getMaterializedRows()).equals(HashMultiset.create(off.result().getMaterializedRows()))).as(sql).isTrue();
        return on;
    }

    private Session oneWriter()
    {
        return Session.builder(getSession())
                .setSystemProperty("max_writer_task_count", "1")
                .setSystemProperty("task_min_writer_count", "1")
                .setSystemProperty("task_scale_writers_enabled", "false")
                .setSystemProperty("skip_redundant_sort", "false")
                .build();
    }
}
