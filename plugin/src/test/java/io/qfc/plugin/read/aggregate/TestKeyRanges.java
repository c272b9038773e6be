package io.qfc.plugin.read.aggregate;

import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.ScanReport;
import io.qfc.plugin.read.ScanMetrics;
import io.trino.Session;
import io.trino.testing.MaterializedResult;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

/// Aggregations whose groups outgrow the memory, so that they are computed by ranges of a key.
final class TestKeyRanges
        extends AbstractQfcTest
{
    private static final String GROUPS = "SELECT visitor, count(*) AS n, sum(amount) AS total FROM visits GROUP BY 1";
    private static final String CHECKSUM = "SELECT count(*), checksum(ROW(visitor, n, total)) FROM (%s)";

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.addCatalogProperty("qfc.aggregation.threads", "2").addCatalogProperty("qfc.aggregation.max-memory", "10MB")
                .addCatalogProperty("qfc.dynamic-filtering.wait-timeout", "1h");
    }

    /// Statistics could answer for the second file, and the first has null keys and deleted rows.
    @BeforeAll
    void createTable()
    {
        computeActual(
                """
                CREATE TABLE visits AS SELECT CAST(NULLIF(i * 7919 % 200003, 5) - 1000 AS integer) AS visitor, i % 100 AS amount, i * 7919 % 200003 * 1000 AS sparse,
                    IF(i % 2 = 0, i * 7919 % 200003) AS known
                FROM TABLE(sequence(1, 4000000)) s(i)""");
        computeActual("INSERT INTO visits VALUES (77, 1, 0, 0)");
        computeActual("DELETE FROM visits WHERE visitor BETWEEN 100 AND 200 AND amount < 50");
    }

    @Test
    void testGroups()
    {
        ScanReport report = assertDivided(CHECKSUM.formatted(GROUPS));
        assertThat(report.splits()).isEqualTo(2);
        assertThat(report.rowsReturned()).isEqualTo(report.result().getMaterializedRows().getFirst().getField(0));
        assertThat(report.metric(ScanMetrics.AGGREGATION_PASSES)).as("one pass for each range").isEqualTo(6);
    }

    @Test
    void testOperatorsAbove()
    {
        assertDivided(GROUPS + " ORDER BY total DESC, visitor LIMIT 10");
        assertDivided(CHECKSUM.formatted(GROUPS.replace("GROUP BY", "WHERE amount <> 3 GROUP BY")));
        assertThat(computeScalar("SELECT count(*) FROM (%s LIMIT 150000)".formatted(GROUPS))).isEqualTo(150_000L);
    }

    @Test
    void testRangesFollowTheFilterOnTheKey()
    {
        ScanReport report = assertDivided(CHECKSUM.formatted(GROUPS.replace("GROUP BY", "WHERE visitor > 100000 GROUP BY")));
        assertThat(report.metric(ScanMetrics.AGGREGATION_PASSES)).as("no range has overflowed").isEqualTo(6);
    }

    @Test
    void testDynamicFilterLeavesOnePass()
    {
        ScanReport report = assertPushed("SELECT visitor, n, total FROM (%s) JOIN tpch.tiny.nation ON visitor = CAST(nationkey AS integer) WHERE name < 'F'".formatted(GROUPS));
        assertThat(report.metric(ScanMetrics.AGGREGATION_PASSES)).isEqualTo(1);
    }

    @Test
    void testRangesAreNotCachedAsWholeFiles()
    {
        String sql = CHECKSUM.formatted(GROUPS);
        MaterializedResult expected = computeActual(withoutPushdown(), sql);
        for (int round = 0; round < 3; round++) {
            assertThat(ScanReport.withCachedResults(getQueryRunner(), getSession(), sql).result()).containsExactlyElementsOf(expected);
        }
    }

    @Test
    void testDeclined()
    {
        assertThat(plan("SELECT sparse, count(*), sum(amount) FROM visits GROUP BY 1")).contains("Aggregate[");
        assertThat(plan(GROUPS.replace("GROUP BY", "WHERE amount < 10 GROUP BY"))).contains("Aggregate[");
        assertThat(plan("SELECT known, count(*), sum(amount) FROM visits GROUP BY 1")).contains("Aggregate[");
    }

    private ScanReport assertDivided(String sql)
    {
        ScanReport report = assertPushed(sql);
        assertThat(report.splits()).isGreaterThan(1);
        return report;
    }

    private ScanReport assertPushed(String sql)
    {
        assertThat(plan(sql)).contains("GROUP BY visitor");
        ScanReport report = ScanReport.of(getQueryRunner(), getSession(), sql);
        assertThat(report.result()).as(sql).containsExactlyInAnyOrderElementsOf(computeActual(withoutPushdown(), sql));
        return report;
    }

    private String plan(String sql)
    {
        return (String) computeScalar("EXPLAIN " + sql);
    }

    private Session withoutPushdown()
    {
        return Session.builder(getSession()).setCatalogSessionProperty("qfc", "aggregation_pushdown_enabled", "false").build();
    }
}
