package io.qfc.plugin.planning;

import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.ScanReport;
import io.qfc.plugin.read.ScanMetrics;
import io.trino.Session;
import io.trino.testing.MaterializedResult;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Random;

import static org.assertj.core.api.Assertions.assertThat;

final class TestTopNPushdown
        extends AbstractQfcTest
{
    private static final List<String> ORDERS = List.of("ASC NULLS FIRST", "ASC NULLS LAST", "DESC NULLS FIRST", "DESC NULLS LAST");

    @Override
    protected int nodeCount()
    {
        return 2;
    }

    @Test
    void testMillionSortedRowsAreReadInThreeZones()
    {
        assertUpdate(
                """
                CREATE TABLE million WITH (sorted_by = ARRAY['k']) AS
                SELECT IF(b % 40 <> 0, b * 1000 + a) AS k, a AS v FROM UNNEST(sequence(0, 999)) x(a), UNNEST(sequence(0, 999)) y(b)
                """,
                1_000_000);
        for (String order : ORDERS) {
            String query = "SELECT k FROM million ORDER BY k %s LIMIT 10".formatted(order);
            assertSameAsWithout(query);
            ScanReport report = report(query.replace("SELECT k", "SELECT *"));
            assertThat(report.scans().getFirst().getPhysicalInputPositions()).as(order).isBetween(10L, 3L * 8192);
            assertThat(report.rowsReturned()).as(order).isEqualTo(10);
        }

        // Under a filter that zone maps decide, splits past the cutoff are not scheduled
        Session smallSplits = Session.builder(getSession()).setCatalogSessionProperty("qfc", "max_split_size", "1kB").build();
        String filtered = "SELECT * FROM million WHERE k > 300000 ORDER BY k LIMIT 10";
        assertThat(ScanReport.of(getQueryRunner(), smallSplits, filtered).splits()).isLessThanOrEqualTo(2);
        assertThat(query(smallSplits, filtered)).ordered().matches("SELECT 300000 + a, a FROM UNNEST(sequence(1, 10)) t(a) ORDER BY 1");

        assertUpdate("DELETE FROM million WHERE k < 100000 AND v <> 7", 97 * 999);
        String survivors = "SELECT k FROM million WHERE k < 900000 ORDER BY k LIMIT 200";
        assertThat(computeActual(smallSplits, survivors).getMaterializedRows()).isEqualTo(without(survivors).getMaterializedRows());
    }

    @Test
    void testFilesThatCannotWinAreDropped()
    {
        assertUpdate("CREATE TABLE yearly WITH (partitioning = ARRAY['year(orderdate)']) AS SELECT * FROM tpch.tiny.orders", 15_000);
        String latest = "SELECT * FROM yearly ORDER BY orderdate DESC, orderkey LIMIT 5";
        assertSameAsWithout(latest);
        assertThat(report(latest).metric(ScanMetrics.FILES_SKIPPED)).isEqualTo(6);
        assertThat(report(latest).rowsReturned()).isEqualTo(5);
        assertThat((String) computeScalar("EXPLAIN " + latest)).contains(" ORDER BY orderdate DESC NULLS LAST, orderkey ASC NULLS LAST LIMIT 5");
        assertThat((String) computeScalar(off(), "EXPLAIN " + latest)).doesNotContain(" ORDER BY ");

        // Statistics cannot promise rows under this filter, but the rows of the first file rule out the others
        String searched = "SELECT * FROM yearly WHERE comment LIKE '%furious%' ORDER BY orderdate DESC, orderkey LIMIT 5";
        assertSameAsWithout(searched);
        assertThat(report(searched).rowsSkipped()).isEqualTo(computeScalar("SELECT count(*) FROM yearly WHERE year(orderdate) < 1998"));

        computeActual("DELETE FROM yearly WHERE orderdate >= DATE '1998-01-01' AND orderkey > 70");
        assertSameAsWithout(latest);
        assertThat(report(latest).metric(ScanMetrics.FILES_SKIPPED)).isEqualTo(5);
    }

    @Test
    void testAgreesWithTheEngine()
    {
        assertUpdate(
                """
                CREATE TABLE mixed WITH (partitioning = ARRAY['bucket(id, 10)'], layout = 'ROW_GROUPS', row_group_rows = 70) AS
                SELECT
                    CAST(id AS integer) AS id,
                    ARRAY[nan(), -0e0, 0e0, infinity(), NULL, -1, id][1 + id % 7] AS d,
                    IF(id % 11 > 0, rpad('x', 300, 'x') || CAST(id % 13 AS varchar)) AS s,
                    CAST(id % 17 AS number) AS n,
                    ARRAY[id % 3, nullif(id % 5, 2)] AS a,
                    CAST(IF(id % 9 > 0, ROW(id % 4, 'y')) AS row(x integer, y varchar)) AS r
                FROM UNNEST(sequence(1, 2000)) t(id)
                """,
                2000);
        computeActual("DELETE FROM mixed WHERE id % 10 = 3");
        assertUpdate("ALTER TABLE mixed ALTER COLUMN id SET DATA TYPE bigint");
        assertUpdate("ALTER TABLE mixed ADD COLUMN late integer");
        assertUpdate("INSERT INTO mixed (id, late) VALUES (5000000000, 1), (-1, 2)", 2);

        Random random = new Random(5);
        for (String first : List.of("id", "d", "s", "n", "a", "r", "r.x", "late")) {
            for (String order : first.length() == 1 && !first.equals("s") ? ORDERS : List.of(ORDERS.get(random.nextInt(ORDERS.size())))) {
                String filter = List.of("true", "id > 700", "s LIKE '%1'").get(random.nextInt(3));
                String query = "SELECT * FROM mixed WHERE %s ORDER BY %s %s, d DESC, id LIMIT %s".formatted(filter, first, order, List.of(1, 7, 400, 3000).get(random.nextInt(4)));
                assertSameAsWithout(query);
            }
        }
        assertSameAsWithout("SELECT id FROM mixed ORDER BY d, id OFFSET 300 LIMIT 3");
        assertSameAsWithout("SELECT id, rpad(s, 5000, '.') FROM mixed ORDER BY id DESC OFFSET 7 LIMIT 1500");
        assertSameAsWithout("SELECT id, \"$path\" FROM mixed ORDER BY id LIMIT 3");
        assertSameAsWithout("SELECT id FROM (SELECT * FROM mixed ORDER BY id LIMIT 20) WHERE d > 0 ORDER BY id");
        assertSameAsWithout("SELECT count(*), max(id) FROM (SELECT * FROM mixed ORDER BY id LIMIT 20)");
        assertSameAsWithout("SELECT id FROM (SELECT id FROM mixed UNION ALL SELECT id FROM mixed) ORDER BY id LIMIT 9");
        assertSameAsWithout("SELECT l.id FROM (SELECT id FROM mixed ORDER BY id LIMIT 9) l JOIN (SELECT id FROM mixed WHERE id > 5) r ON l.id = r.id ORDER BY 1");
        assertSameAsWithout("SELECT id FROM mixed WHERE \"$path\" = '%s' ORDER BY id LIMIT 3".formatted(computeScalar("SELECT \"$path\" FROM mixed WHERE id = 1000")));
    }

    @Test
    void testGroups()
    {
        assertUpdate("CREATE TABLE grouped AS SELECT * FROM tpch.tiny.orders", 15_000);
        String query = "SELECT clerk, count(*) FROM grouped GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 4";
        assertSameAsWithout(query);
        assertThat(report(query).rowsReturned()).isEqualTo(4);
    }

    private void assertSameAsWithout(String query)
    {
        assertThat(computeActual(query).getMaterializedRows()).as(query).isEqualTo(without(query).getMaterializedRows());
    }

    private MaterializedResult without(String query)
    {
        return computeActual(off(), query);
    }

    private Session off()
    {
        return Session.builder(getSession()).setCatalogSessionProperty("qfc", "topn_pushdown_enabled", "false").build();
    }

    private ScanReport report(String query)
    {
        return ScanReport.of(getQueryRunner(), getSession(), query);
    }
}
