package io.qfc.plugin.planning;

import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.ScanReport;
import io.trino.Session;
import io.trino.spi.StandardErrorCode;
import io.trino.testing.MaterializedRow;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.util.function.IntFunction;
import java.util.stream.IntStream;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

final class TestExpressionPushdown
        extends AbstractQfcTest
{
    @BeforeAll
    void createTables()
    {
        computeActual("CREATE TABLE one AS SELECT 1e0 d");
        computeActual("CREATE TABLE days AS SELECT IF(i % 10 > 0, i) AS n, i % 7 AS seven, TIMESTAMP '2024-01-01 00:00:00.000' + INTERVAL '1' HOUR * i AS ts FROM UNNEST(sequence(0, 2399)) u(i)");
    }

    @Test
    void testCastThatTheEngineRefusesIsNotTaken()
    {
        computeActual("CREATE TABLE far AS SELECT TIMESTAMP '99999-01-01 00:00:00.000' ts");
        assertThat(query("SELECT CAST(ts AS timestamp(3) with time zone) FROM far")).failure().hasErrorCode(StandardErrorCode.INVALID_CAST_ARGUMENT);
        assertThat(query("SELECT count(CASE WHEN year(ts) < 3000 THEN CAST(ts AS timestamp(3) with time zone) END) FROM far")).matches("VALUES BIGINT '0'");
        assertPushed("SELECT max(CAST(ts AS timestamp(3) with time zone)) FROM days");
    }

    /// Each level uses the column of the one below twice, as stacked views do.
    @Test
    void testReusedColumnsCostWhatTheirTextDoes()
    {
        assertThat(computeScalar("SELECT max(v) FROM " + doubled(26))).isEqualTo((double) (1 << 26));
        assertThat(plan("SELECT max(v) FROM " + doubled(26)).length()).isLessThan(20_000);
        assertPushed("SELECT max(v) FROM " + doubled(6));

        String conditions = "(SELECT d > 0 AS b FROM one)";
        for (int level = 0; level < 26; level++) {
            conditions = "(SELECT b = (NOT b) AS b FROM %s)".formatted(conditions);
        }
        assertThat(computeScalar("SELECT min(b) FROM " + conditions)).isEqualTo(false);
    }

    private static String doubled(int levels)
    {
        String query = "(SELECT d v FROM one)";
        for (int level = 0; level < levels; level++) {
            query = "(SELECT v + v v FROM %s)".formatted(query);
        }
        return query;
    }

    @Test
    void testLargeExpressionStaysWithTheEngine()
    {
        assertPushed("SELECT max(d%s) FROM one".formatted(" + d".repeat(100)));
        assertNotPushed("SELECT max(d%s) FROM one".formatted(" + d".repeat(101)));

        IntFunction<String> alternatives = count -> IntStream.range(0, count).mapToObj("n + %s < seven"::formatted).collect(joining(" OR "));
        assertPushed("SELECT count(*) FROM days WHERE " + alternatives.apply(150));
        assertNotPushed("SELECT count(*) FROM days WHERE " + alternatives.apply(210));
    }

    @Test
    void testConditionsAreValues()
    {
        assertPushed("SELECT n > 1000, n < seven, count(*) FROM days GROUP BY 1, 2");
        assertPushed("SELECT n IS NULL OR seven IN (1, 5), NOT (n % 3 BETWEEN 1 AND seven), count(n <> 7), min(n % 5 IN (1, NULL)) FROM days GROUP BY 1, 2");
        assertThat(plan("SELECT n > 1000, count(*) FROM days GROUP BY 1")).contains("GROUP BY n > 1000 AGGREGATE count(*)");
        // Statistics decide this one for the whole file.
        assertThat(ScanReport.of(getQueryRunner(), getSession(), "SELECT seven < 7, count(*) FROM days GROUP BY 1").bytesRead()).isZero();
    }

    @Test
    void testFunctionOfText()
    {
        computeActual("CREATE TABLE words AS SELECT ARRAY['Ab', 'aB', NULL, 'É', 'é'][1 + i % 5] AS word FROM UNNEST(sequence(1, 100)) u(i)");
        assertPushed("SELECT lower(word), count(*) FROM words GROUP BY 1");
        assertPushed("SELECT count(*) FROM words WHERE lower(word) LIKE 'a%'");
    }

    @Test
    void testFilterOnComputedTimeReachesItsStatistics()
    {
        String sql = "SHOW STATS FOR (SELECT hour(ts) AS h FROM days WHERE hour(ts) < 6)";
        MaterializedRow hours = computeActual(sql).getMaterializedRows().getFirst();
        assertThat(hours.getField(0)).isEqualTo("h");
        assertThat((Double) hours.getField(2)).isBetween(5.0, 7.0);
    }

    private void assertPushed(String sql)
    {
        assertThat(plan(sql)).doesNotContain("Aggregate[");
        assertAgreesWithTheEngine(sql);
    }

    private void assertNotPushed(String sql)
    {
        assertThat(plan(sql)).contains("Aggregate[");
        assertAgreesWithTheEngine(sql);
    }

    private void assertAgreesWithTheEngine(String sql)
    {
        Session off = Session.builder(getSession()).setSystemProperty("allow_pushdown_into_connectors", "false").build();
        assertThat(computeActual(sql).getMaterializedRows()).containsExactlyInAnyOrderElementsOf(computeActual(off, sql).getMaterializedRows());
    }

    private String plan(String sql)
    {
        return (String) computeScalar("EXPLAIN " + sql);
    }
}
