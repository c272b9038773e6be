package io.qfc.plugin.read.aggregate;

import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.ScanReport;
import io.qfc.plugin.read.ScanMetrics;
import io.trino.Session;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;

/// On a cluster, pushing must not turn the work of all nodes into one's.
final class TestDistributedAggregation
        extends AbstractQfcTest
{
    private static final String ROWS = "SELECT a * 1000 + b AS id, a % 4 AS quarter, b % 7 AS seven FROM UNNEST(sequence(0, 1199)) x(a), UNNEST(sequence(0, 999)) y(b)";

    @Override
    protected int nodeCount()
    {
        return 2;
    }

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.addCatalogProperty("qfc.aggregation.max-single-node-rows", "100000");
    }

    @BeforeAll
    void createTables()
    {
        computeActual("CREATE TABLE by_quarter WITH (partitioning = ARRAY['quarter']) AS " + ROWS);
        computeActual("CREATE TABLE by_bucket WITH (partitioning = ARRAY['bucket(id, 4)']) AS SELECT id % 5000 AS id, seven FROM by_quarter");
    }

    @Test
    void testLargeInputStaysWithTheEngine()
    {
        String sql = "SELECT seven, sum(id) FROM by_quarter GROUP BY 1";
        assertThat((String) computeScalar("EXPLAIN " + sql)).contains("Aggregate[");

        ScanReport pushed = assertPushed(allowing(100_000_000), sql);
        assertThat(pushed.splits()).isEqualTo(1);
        assertThat(pushed.metric(ScanMetrics.AGGREGATION_PASSES)).isEqualTo(1);
    }

    @Test
    void testLongValuesAndManyFilesCountAsWork()
    {
        computeActual("CREATE TABLE texts AS SELECT i % 7 AS seven, rpad(CAST(i % 2 AS varchar), 30000, 'x') AS text FROM UNNEST(sequence(1, 3000)) u(i)");
        computeActual("CREATE TABLE crumbs WITH (partitioning = ARRAY['part']) AS SELECT i % 7 AS seven, i % 20 AS part FROM UNNEST(sequence(1, 3000)) u(i)");
        Session session = allowing(2_100_000);
        assertPushed(session, "SELECT seven, count(*) FROM texts GROUP BY 1");
        for (String from : List.of("texts WHERE text LIKE '%1x%'", "crumbs")) {
            assertThat((String) computeScalar(session, "EXPLAIN SELECT seven, count(*) FROM %s GROUP BY 1".formatted(from))).contains("Aggregate[");
        }
    }

    @Test
    void testPartitionsComeFromMetadata()
    {
        assertThat(assertPushed(getSession(), "SELECT quarter, count(*), sum(id), max(seven) FROM by_quarter WHERE quarter <> 2 GROUP BY 1").bytesRead()).isZero();
    }

    @Test
    void testAlignedGroupsHaveTheirOwnSplits()
    {
        assertThat(assertPushed(allowing(5_000_000), "SELECT quarter, seven, sum(id) FROM by_quarter GROUP BY 1, 2").splits()).isEqualTo(4);
        assertThat(assertPushed(allowing(5_000_000), "SELECT id, sum(seven) FROM by_bucket GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 5").rowsReturned()).isEqualTo(4 * 5);
    }

    private Session allowing(long singleNodeRows)
    {
        return Session.builder(getSession()).setCatalogSessionProperty("qfc", "aggregation_max_single_node_rows", String.valueOf(singleNodeRows)).build();
    }

    private ScanReport assertPushed(Session session, String sql)
    {
        assertThat((String) computeScalar(session, "EXPLAIN " + sql)).doesNotContain("Aggregate[");
        ScanReport report = ScanReport.of(getQueryRunner(), session, sql);
        Session off = Session.builder(getSession()).setCatalogSessionProperty("qfc", "aggregation_pushdown_enabled", "false").build();
        assertThat(report.result().getMaterializedRows()).containsExactlyInAnyOrderElementsOf(computeActual(off, sql).getMaterializedRows());
        return report;
    }
}
