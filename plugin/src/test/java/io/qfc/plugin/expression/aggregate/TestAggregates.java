package io.qfc.plugin.expression.aggregate;

import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.ScanReport;
import io.trino.Session;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.data.Percentage.withPercentage;

/// Holds the aggregates of a scan against the engine's, over several files and threads.
final class TestAggregates
        extends AbstractQfcTest
{
    @BeforeAll
    void createTable()
    {
        String rows =
                """
                SELECT i AS id, i % 7 AS k,
                    IF(i % 7 > 0, CAST(i % 1013 - 500 AS integer)) AS n,
                    IF(i % 7 > 1, i % 2 = 0 OR i % 7 = 3) AS b,
                    1e9 + i % 100 / 8e0 AS d,
                    ARRAY[nan(), -infinity(), NULL, 0.5e0, nan(), nan(), infinity()][1 + (i % 7 + i / 7 % 2) % 7] AS odd,
                    CAST(i % 2999 * 0.01 AS decimal(20, 2)) AS price,
                    IF(i % 11 > 0, 'v' || CAST(i % 5000 AS varchar)) AS t,
                    TIMESTAMP '2024-01-01 00:00:00.000001 Asia/Tokyo' + INTERVAL '1' SECOND * i AS ts
                FROM TABLE(sequence(FIRST, FIRST + 11999)) s(i)""";
        computeActual("CREATE TABLE facts AS " + rows.replace("FIRST", "0"));
        computeActual("INSERT INTO facts " + rows.replace("FIRST", "12000"));
    }

    @Test
    void testConditions()
    {
        assertSame("count_if(b)", "count_if(n > 100)", "bool_and(b)", "every(n < 600)");
        assertThat(ScanReport.of(getQueryRunner(), getSession(), "SELECT count_if(k < 7), bool_and(b) FROM facts").bytesRead()).isZero();
    }

    @Test
    void testDistinctValues()
    {
        assertSame("sum(DISTINCT n)", "avg(DISTINCT n)", "sum(DISTINCT price)", "avg(DISTINCT price)", "sum(DISTINCT d)", "count(*)");
    }

    @Test
    void testRowsOfExtremes()
    {
        assertSame("max_by(t, id)", "min_by(n, ts)", "max_by(odd, odd)", "min_by(odd, odd)", "max_by(t, t)", "min_by(n, n)", "max_by(price, price)", "any_value(k) IS NULL", "arbitrary(n) IS NULL");
        assertThat(query("SELECT count_if(a <> k) FROM (SELECT k, any_value(id % 7) a FROM facts GROUP BY 1)")).matches("VALUES BIGINT '0'");
    }

    /// The values of `d` lie close together and far from zero, where sums of squares would lose every digit.
    @Test
    void testVariance()
    {
        for (String function : List.of("variance", "var_samp", "var_pop", "stddev", "stddev_samp", "stddev_pop")) {
            assertSame(Stream.of("n", "d", "odd", "price").map(column -> "round(ln(1 + %s(%s)), 4)".formatted(function, column)).toArray(String[]::new));
        }
        assertPushedAndSame("SELECT variance(n), var_pop(n), stddev(n) FROM facts WHERE id = 1");
    }

    @Test
    void testApproximateCountsAreTheEngines()
    {
        assertSame(Stream.of("id", "n", "b", "d", "odd", "price", "t", "ts", "date(ts)", "CAST(n AS smallint)").map("approx_distinct(%s)"::formatted).toArray(String[]::new));
        assertSame("cardinality(approx_set(id))", "cardinality(approx_set(odd))", "cardinality(approx_set(t))");
    }

    @Test
    void testStoredSketchesMerge()
    {
        computeActual("CREATE TABLE sketches AS SELECT k, id % 5 AS part, approx_set(t) AS users, tdigest_agg(n) AS sizes, summary_agg(id, CAST(NULL AS exact_sum_bigint)) AS total FROM facts GROUP BY 1, 2");
        assertPushedAndSame("SELECT k, cardinality(merge(users)), value_at_quantile(merge(sizes), 1), CAST(summary_merge(total) AS varbinary) FROM sketches GROUP BY 1");
        assertThat(computeScalar("SELECT cardinality(merge(users)) FROM sketches"))
                .isEqualTo(computeActual(withoutPushdown(), "SELECT cardinality(approx_set(t)) FROM facts").getOnlyValue());
    }

    @Test
    void testStoredQuantileDigestsMerge()
    {
        computeActual("CREATE TABLE digests AS SELECT k, id % 5 AS part, qdigest_agg(id % 20) AS whole, qdigest_agg(id % 20 / 4e0) AS quarters FROM facts GROUP BY 1, 2");
        assertPushedAndSame("SELECT k, values_at_quantiles(merge(whole), ARRAY[0, 1]), value_at_quantile(merge(quarters), 1) FROM digests GROUP BY 1");

        computeActual("INSERT INTO digests (whole) SELECT qdigest_agg(id, 1, 0.2) FROM facts");
        assertQueryFails("SELECT merge(whole) FROM digests", "Cannot merge qdigests with different accuracies .*");
        assertThatThrownBy(() -> computeActual(withoutPushdown(), "SELECT merge(whole) FROM digests")).hasMessageStartingWith("Cannot merge qdigests with different accuracies");
    }

    @Test
    void testQuantiles()
    {
        String sql = "SELECT value_at_quantile(tdigest_agg(id), 0.95) FROM facts";
        assertThat((String) computeScalar("EXPLAIN " + sql)).doesNotContain("Aggregate[");
        assertThat((Double) computeScalar(sql)).isCloseTo(0.95 * 24_000, withPercentage(1));
        assertThat(query("SELECT tdigest_agg(odd) FROM facts")).failure().hasMessageContaining("tdigest_agg cannot take");
    }

    private void assertSame(String... aggregates)
    {
        String list = String.join(", ", aggregates);
        assertPushedAndSame("SELECT k, %s FROM facts GROUP BY 1".formatted(list));
        assertPushedAndSame("SELECT %s FROM facts WHERE id %% 2 = 2".formatted(list));
    }

    private void assertPushedAndSame(String sql)
    {
        Session threads = Session.builder(getSession()).setCatalogSessionProperty("qfc", "aggregation_min_split_rows", "1").build();
        assertThat((String) computeActual(threads, "EXPLAIN " + sql).getOnlyValue()).as(sql).doesNotContain("Aggregate[");
        assertThat(computeActual(threads, sql).getMaterializedRows()).as(sql).containsExactlyInAnyOrderElementsOf(computeActual(withoutPushdown(), sql).getMaterializedRows());
    }

    private Session withoutPushdown()
    {
        return Session.builder(getSession()).setSystemProperty("allow_pushdown_into_connectors", "false").build();
    }
}
