package io.qfc.plugin.planning;

import io.qfc.plugin.AbstractQfcTest;
import io.trino.Session;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

final class TestGuaranteedLimits
        extends AbstractQfcTest
{
    private static final String BUSIEST = "SELECT k, count(*) AS n FROM facts GROUP BY 1 ORDER BY 2 DESC, 1";

    @Override
    protected int nodeCount()
    {
        return 3;
    }

    @BeforeAll
    void createTable()
    {
        computeActual(
                """
                CREATE TABLE facts WITH (partitioning = ARRAY['part'])
                AS SELECT CAST(sqrt(i * 50) AS bigint) AS k, i % 3 AS part, CAST(i % 9 AS varchar(5)) AS code, rpad(CAST(i % 9 AS varchar), 20, 'x') AS note FROM TABLE(sequence(1, 20000)) s(i)""");
    }

    @Test
    void testOneSplitNeedsOneStage()
    {
        assertThat(plan(getSession(), "SELECT note, count(*) FROM facts GROUP BY 1 ORDER BY 1 LIMIT 5")).doesNotContain("TopN", "Fragment 1");
        assertThat(plan(getSession(), BUSIEST + " LIMIT 10")).doesNotContain("TopN", "Fragment 1");
        assertThat(plan(getSession(), "SELECT code, max(k) FROM facts GROUP BY 1 ORDER BY 1 LIMIT 100")).doesNotContain("TopN", "Fragment 1");
        assertThat(plan(getSession(), "SELECT k, count(*) FROM facts GROUP BY 1 LIMIT 300")).doesNotContain("Limit[", "Fragment 1");
        assertThat(computeActual("SELECT k, count(*) FROM facts GROUP BY 1 LIMIT 300").getRowCount()).isEqualTo(300);
        assertSameOrder(BUSIEST + " LIMIT 255");
        assertSameOrder("SELECT k * 2, n FROM (%s OFFSET 200 LIMIT 55) ORDER BY 2 DESC, 1".formatted(BUSIEST));
        assertSameOrder(BUSIEST + " OFFSET 200 LIMIT 55");
    }

    @Test
    void testEngineKeepsItsStepUnlessOnePageIsCertain()
    {
        assertThat(plan(getSession(), BUSIEST + " LIMIT 256")).contains("TopN");
        computeActual("CREATE TABLE essays AS SELECT note FROM facts UNION ALL SELECT rpad('', 60000, 'y')");
        assertThat(plan(getSession(), "SELECT note, count(*) FROM essays GROUP BY 1 ORDER BY 1 LIMIT 5")).contains("TopN", "GROUP BY note");
        Session manySplits = Session.builder(getSession()).setCatalogSessionProperty("qfc", "aggregation_min_split_rows", "1").build();
        assertThat(plan(manySplits, "SELECT part, count(DISTINCT k), count(*) FROM facts GROUP BY 1 ORDER BY 1 LIMIT 2")).contains("TopN");
    }

    /// A dynamic filter that was applied before the top-N would let other groups into it.
    @Test
    void testJoinsUnionsAndWritesAboveIt()
    {
        Session asWritten = Session.builder(getSession()).setSystemProperty("join_reordering_strategy", "NONE").build();
        String joined = "SELECT k FROM (SELECT k FROM facts GROUP BY 1 ORDER BY 1 LIMIT 3) JOIN (SELECT DISTINCT k FROM facts WHERE k IN (10, 500, 600) AND random() < 2) USING (k)";
        assertThat(query(asWritten, joined)).matches("VALUES BIGINT '10'");
        assertSameOrder("(%s LIMIT 3) UNION ALL (%s LIMIT 2) UNION ALL VALUES (1, 2) ORDER BY 1, 2".formatted(BUSIEST, BUSIEST));
        assertUpdate("CREATE TABLE busiest AS %s LIMIT 7".formatted(BUSIEST), 7);
    }

    private void assertSameOrder(String sql)
    {
        Session off = Session.builder(getSession()).setSystemProperty("allow_pushdown_into_connectors", "false").build();
        assertThat(computeActual(sql).getMaterializedRows()).containsExactlyElementsOf(computeActual(off, sql).getMaterializedRows());
    }

    private String plan(Session session, String sql)
    {
        return (String) computeActual(session, "EXPLAIN " + sql).getOnlyValue();
    }
}
