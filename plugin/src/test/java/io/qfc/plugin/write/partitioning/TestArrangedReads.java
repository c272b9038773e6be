package io.qfc.plugin.write.partitioning;

import com.google.common.collect.ImmutableMap;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.ScanReport;
import io.qfc.plugin.read.ScanMetrics;
import io.trino.Session;
import io.trino.sql.planner.plan.ExchangeNode;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Map;

import static io.trino.sql.planner.optimizations.PlanNodeSearcher.searchFrom;
import static io.trino.testing.QueryAssertions.assertEqualsIgnoreOrder;
import static org.assertj.core.api.Assertions.assertThat;

final class TestArrangedReads
        extends AbstractQfcTest
{
    @Override
    protected int nodeCount()
    {
        return 2;
    }

    @Test
    void testPartitionsArePrunedFromTheSnapshot()
    {
        assertUpdate("CREATE TABLE pruned WITH (partitioning = ARRAY['year(orderdate)', 'bucket(custkey, 4)']) AS SELECT * FROM tpch.tiny.orders", 15_000);
        Map<String, Integer> filesRead = ImmutableMap.of(
                "orderdate >= DATE '1997-06-01'", 2 * 4,
                "custkey = 370", 7,
                "custkey = 370 AND year(orderdate) = 1996", 1,
                "orderdate > DATE '1999-01-01'", 0);
        filesRead.forEach((condition, files) -> {
            assertQuery("SELECT orderkey FROM pruned WHERE " + condition, "SELECT orderkey FROM orders WHERE " + condition);
            assertThat(report(getSession(), "SELECT * FROM pruned WHERE " + condition).metric(ScanMetrics.FILES_SKIPPED)).as(condition).isEqualTo(7 * 4 - files);
        });
    }

    @Test
    void testSortingAndBloomFiltersSkipZones()
    {
        assertUpdate(
                """
                CREATE TABLE looked_up WITH (sorted_by = ARRAY['sorted'], bloom_filter_columns = ARRAY['token', 'r.id']) AS
                SELECT (a * 200 + b) * 7919 % 100003 AS sorted, to_hex(md5(to_big_endian_64(a * 200 + b))) AS token, CAST(ROW(b * 500 + a) AS row(id integer)) AS r
                FROM UNNEST(sequence(0, 499)) x(a), UNNEST(sequence(0, 199)) y(b)
                """,
                100_000);
        assertThat(report(getSession(), "SELECT * FROM looked_up WHERE sorted = 7919").rowsSkipped()).isEqualTo(100_000 - 8192);

        Session off = with(getSession(), "bloom_filters_enabled", "false");
        Session inOrder = Session.builder(getSession()).setSystemProperty("join_reordering_strategy", "NONE").build();
        String token = "to_hex(md5(to_big_endian_64(%s)))";
        for (String query : List.of(
                "SELECT token FROM looked_up WHERE token = " + token.formatted(77),
                "SELECT token FROM looked_up WHERE token IN (%s, 'absent')".formatted(token.formatted(77)),
                "SELECT token FROM looked_up JOIN (SELECT %s AS wanted FROM tpch.tiny.nation WHERE name = 'PERU') ON token = wanted".formatted(token.formatted("nationkey")))) {
            ScanReport filtered = report(with(inOrder, "dynamic_filtering_wait_timeout", "1m"), query);
            ScanReport plain = report(off, query);
            assertThat(filtered.result().getMaterializedRows()).hasSize(1).isEqualTo(plain.result().getMaterializedRows());
            assertThat(filtered.rowsSkipped()).as(query).isGreaterThanOrEqualTo(100_000 - 2 * 8192);
            assertThat(filtered.bytesRead()).as(query).isLessThan(plain.bytesRead() / 3);
        }
        ScanReport nested = report(getSession(), "SELECT token FROM looked_up WHERE r.id = 50000");
        assertThat(nested.result().getRowCount()).isEqualTo(1);
        assertThat(nested.rowsSkipped()).isGreaterThanOrEqualTo(100_000 - 2 * 8192);
    }

    @Test
    void testTablesBucketedAlikeJoinWithoutAShuffle()
    {
        String orders = "SELECT orderkey, nullif(custkey, 370) AS custkey, orderstatus FROM tpch.tiny.orders";
        String customers = "SELECT nullif(custkey, 1) AS custkey, name FROM tpch.tiny.customer";
        assertUpdate("CREATE TABLE orders8 WITH (partitioning = ARRAY['orderstatus', 'bucket(custkey, 8)']) AS " + orders, 15_000);
        for (int buckets : List.of(3, 4, 8, 16)) {
            assertUpdate("CREATE TABLE customers%s WITH (partitioning = ARRAY['bucket(custkey, %s)']) AS %s".formatted(buckets, buckets, customers), 1500);
        }
        Session session = Session.builder(with(getSession(), "join_pushdown_enabled", "false"))
                .setSystemProperty("join_distribution_type", "PARTITIONED")
                .setSystemProperty("join_reordering_strategy", "NONE")
                .build();
        String join = "SELECT orderkey, name FROM %s o %s JOIN %s c ON o.custkey = c.custkey";
        for (String kind : List.of("INNER", "FULL")) {
            List<?> expected = computeActual(join.formatted("(" + orders + ")", kind, "(" + customers + ")")).getMaterializedRows();
            ImmutableMap.of("customers8", 0, "customers16", 0, "customers4", 0, "customers3", 1, "(" + customers + ")", 1).forEach((other, shuffles) -> {
                String query = join.formatted("orders8", kind, other);
                assertEqualsIgnoreOrder(computeActual(session, query), expected, query);
                assertThat(shuffles(session, query)).as(query).isEqualTo((long) shuffles);
            });
        }

        // Rows that are shuffled to a table must follow it when a third merges its buckets
        String shuffled = " JOIN (%s) u ON o.custkey = u.custkey".formatted(customers).replace("custkey, name", "custkey");
        String merged = " JOIN (SELECT custkey FROM customers4) m ON o.custkey = m.custkey";
        String query = join.formatted("orders8", "INNER", "customers8");
        for (String more : List.of(shuffled + merged, merged + shuffled)) {
            assertEqualsIgnoreOrder(computeActual(session, query + more), computeActual(session, query));
        }
        assertThat((String) computeScalar(session, "EXPLAIN " + query)).contains("IN 8 BUCKETS OF custkey");
        assertThat(shuffles(with(session, "bucket_execution_enabled", "false"), query)).isEqualTo(2);
        assertQuery(session, "SELECT custkey, min_by(orderkey, orderkey) FROM orders8 GROUP BY 1", "SELECT nullif(custkey, 370), min(orderkey) FROM orders GROUP BY custkey");

        // Files from before a change of partitioning are not in the new buckets until they are rewritten
        assertUpdate("ALTER TABLE customers3 SET PROPERTIES partitioning = ARRAY['bucket(custkey, 8)']");
        String changed = join.formatted("orders8", "INNER", "customers3");
        assertThat(shuffles(session, changed)).isEqualTo(1);
        assertEqualsIgnoreOrder(computeActual(session, changed), computeActual(session, query));
        computeActual("ALTER TABLE customers3 EXECUTE optimize");
        assertThat(shuffles(session, changed)).isZero();
        assertEqualsIgnoreOrder(computeActual(session, changed), computeActual(session, query));
        assertQuery("SELECT count(DISTINCT \"$path\") FROM customers3", "VALUES 9");

        assertUpdate(session, "MERGE INTO orders8 o USING customers8 c ON o.custkey = c.custkey WHEN MATCHED AND c.custkey = 4 THEN UPDATE SET custkey = 5", 31);
        assertUpdate(session, "INSERT INTO customers4 SELECT * FROM customers8", 1500);
        assertUpdate(session, "INSERT INTO customers16 SELECT * FROM customers8", 1500);
        assertQuery(session, "SELECT count(*) FROM customers16 JOIN customers4 USING (custkey)", "VALUES 4 * 1499");
        assertThat(query(session, "SELECT count(*) FROM orders8 JOIN customers4 USING (custkey) WHERE custkey IN (4, 5)"))
                .matches("SELECT 2 * count(*) FROM tpch.tiny.orders WHERE custkey IN (4, 5)");
    }

    private long shuffles(Session session, String query)
    {
        return searchFrom(getQueryRunner().executeWithPlan(session, query).queryPlan().orElseThrow().getRoot())
                .where(node -> node instanceof ExchangeNode exchange && exchange.getScope() == ExchangeNode.Scope.REMOTE && exchange.getType() != ExchangeNode.Type.GATHER)
                .count();
    }

    private ScanReport report(Session session, String query)
    {
        return ScanReport.of(getQueryRunner(), session, query);
    }

    private static Session with(Session session, String property, String value)
    {
        return Session.builder(session).setCatalogSessionProperty("qfc", property, value).build();
    }
}
