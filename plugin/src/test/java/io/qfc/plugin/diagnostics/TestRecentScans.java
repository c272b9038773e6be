package io.qfc.plugin.diagnostics;

import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.ScanReport;
import io.qfc.plugin.read.ScanMetrics;
import io.trino.Session;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.security.Identity;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.stream.IntStream;

import static io.trino.testing.TestingSession.testSessionBuilder;
import static org.assertj.core.api.Assertions.assertThat;

final class TestRecentScans
        extends AbstractQfcTest
{
    @BeforeAll
    void createTable()
    {
        computeActual("CREATE TABLE t AS SELECT i AS id, i % 3 AS k, 'name ' || CAST(i AS varchar) AS name FROM TABLE(sequence(1, 5000)) s(i)");
    }

    @Test
    void testOffersThatAreTaken()
    {
        assertThat(offers(getSession(), "SELECT k + 1, max(id) FROM t WHERE id > 5 AND name LIKE '%7' GROUP BY 1 ORDER BY 2 LIMIT 2")).containsExactlyInAnyOrder(
                "filter id > 5: taken",
                "filter name LIKE '%7': taken",
                "column (k + 1): taken",
                "aggregation max(id) GROUP BY (k + 1): taken",
                "top-N ORDER BY max(id) ASC NULLS LAST LIMIT 2: taken",
                "scan: taken");
    }

    @Test
    void testReasons()
    {
        assertThat(offers(getSession(), "SELECT max(soundex(name)) FROM t")).contains("column soundex(name): A scan does not compute soundex(varchar).");
        assertThat(offers(getSession(), "SELECT id FROM t WHERE substr(name, 7) = '1'"))
                .contains("filter substring(name, 7) = '1': The values given to substring(varchar, bigint) hardly repeat, so Trino computes it faster.");
        assertThat(offers(getSession(), "SELECT max(id / k) FROM t WHERE k > 0"))
                .contains("column (id / k): The table's statistics do not prove that divide(bigint, bigint) succeeds for every row.");
        assertThat(offers(getSession(), "SELECT k, checksum(id) FROM t GROUP BY 1")).contains("aggregation checksum(id) GROUP BY k: A scan does not compute checksum(bigint).");
        assertThat(offers(getSession(), "SELECT id FROM t WHERE CASE WHEN k = 1 THEN id ELSE 0 END > 4990"))
                .contains("filter ...: Trino has kept part of the filter without offering it, as it does a CASE.");

        Session tight = Session.builder(getSession()).setCatalogSessionProperty("qfc", "aggregation_max_memory", "1B").build();
        assertThat(offers(tight, "SELECT DISTINCT k FROM t")).contains("aggregation GROUP BY k: Its groups might not fit in the memory for them.");
        assertQueryReturnsEmptyResult("SELECT * FROM system.recent_scans WHERE NOT taken AND (reason IS NULL OR advice IS NULL)");
    }

    @Test
    void testAdviceWhereNoAggregationIsOffered()
    {
        String queryId = run(getSession(), "SELECT k, approx_percentile(id, 0.5) FROM t GROUP BY 1");
        assertThat((String) computeScalar("SELECT advice FROM system.recent_scans WHERE offer = 'scan' AND query_id = '%s'".formatted(queryId))).contains("tdigest_agg");
    }

    @Test
    void testUsersSeeOnlyTheirOwnQueries()
    {
        Session other = Session.builder(getSession()).setIdentity(Identity.ofUser("other")).build();
        run(getSession(), "SELECT count(*) FROM t");
        String queryId = run(other, "SELECT count(*) FROM t WHERE name = U&'secret\\001B'");

        assertThat(computeActual(other, "SELECT DISTINCT query_id FROM system.recent_scans").getOnlyColumn()).containsExactly(queryId);
        assertThat(computeActual(other, "SELECT offer FROM system.recent_scans").getOnlyColumn()).contains("filter name = 'secret?'");
        assertQueryReturnsEmptyResult("SELECT * FROM system.recent_scans WHERE query_id = '%s'".formatted(queryId));
    }

    @Test
    void testOwnTableWins()
    {
        assertUpdate("CREATE SCHEMA system");
        try {
            assertThat(computeActual("SELECT * FROM system.recent_scans").getTypes()).hasSize(6);
            assertUpdate("CREATE TABLE system.recent_scans AS SELECT 8 AS x", 1);
            assertThat(query("SELECT * FROM system.recent_scans")).matches("VALUES 8");
        }
        finally {
            assertUpdate("DROP SCHEMA system CASCADE");
        }
    }

    @Test
    void testMemoryIsBounded()
    {
        RecentScans scans = new RecentScans();
        ConnectorSession first = testSessionBuilder().build().toConnectorSession();
        OfferLog log = scans.log(first, new SchemaTableName("s", "t"));
        IntStream.range(0, 1000).forEach(offer -> log.taken(offer + "x".repeat(10_000)));
        assertThat(scans.of(first.getUser())).hasSize(RecentScans.MAX_OFFERS_PER_QUERY).allMatch(entry -> entry.offer().length() < 400);

        for (int query = 0; query < RecentScans.MAX_QUERIES; query++) {
            scans.log(testSessionBuilder().build().toConnectorSession(), new SchemaTableName("s", "t")).taken("scan");
        }
        assertThat(scans.of(first.getUser())).hasSize(RecentScans.MAX_QUERIES).allMatch(entry -> entry.offer().equals("scan"));
    }

    @Test
    void testFilesReadAreCounted()
    {
        computeActual("CREATE TABLE parts WITH (partitioning = ARRAY['k']) AS SELECT * FROM t");
        ScanReport report = ScanReport.of(getQueryRunner(), getSession(), "SELECT checksum(id) FROM parts WHERE k > 0");
        assertThat(report.metric(ScanMetrics.FILES_READ)).isEqualTo(2);
        assertThat(report.metric(ScanMetrics.FILES_SKIPPED)).isEqualTo(1);
    }

    private List<Object> offers(Session session, String sql)
    {
        String listing = "SELECT offer || ': ' || IF(taken, 'taken', reason) FROM system.recent_scans WHERE table_name = 'tpch.t' AND query_id = '%s'";
        return computeActual(listing.formatted(run(session, sql))).getOnlyColumn().toList();
    }

    private String run(Session session, String sql)
    {
        return getQueryRunner().executeWithPlan(session, sql).queryId().toString();
    }
}
