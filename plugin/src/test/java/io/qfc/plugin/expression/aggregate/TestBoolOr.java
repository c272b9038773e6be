package io.qfc.plugin.expression.aggregate;

import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.ScanReport;
import io.trino.Session;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

final class TestBoolOr
        extends AbstractQfcTest
{
    @BeforeAll
    void createTable()
    {
        computeActual(
                """
                CREATE TABLE checks AS SELECT * FROM (VALUES
                    ('mixed', false), ('mixed', true), ('mixed', NULL), ('true', true), ('false', false), ('false', NULL), ('null', NULL)
                ) t(kind, passed)""");
    }

    @Test
    void testAgreesWithTheEngine()
    {
        assertPushed("SELECT kind, bool_or(passed) FROM checks GROUP BY kind");
        assertPushed("SELECT kind, bool_or(passed), max(passed), count(passed) FROM checks GROUP BY kind");
        assertPushed("SELECT kind, bool_or(DISTINCT passed), bool_or(passed) FROM checks GROUP BY kind");
        assertPushed("SELECT bool_or(passed) FROM checks WHERE kind = 'false'");
        assertPushed("SELECT bool_or(passed) FROM checks WHERE kind = 'none'");
    }

    @Test
    void testStatisticsAnswerIt()
    {
        assertThat(assertPushed("SELECT bool_or(passed) FROM checks").bytesRead()).isZero();
    }

    private ScanReport assertPushed(String sql)
    {
        assertThat((String) computeActual("EXPLAIN " + sql).getOnlyValue()).contains("AGGREGATE bool_or(passed)").doesNotContain("Aggregate[");
        Session pushdownOff = Session.builder(getSession()).setSystemProperty("allow_pushdown_into_connectors", "false").build();
        ScanReport report = ScanReport.of(getQueryRunner(), getSession(), sql);
        assertThat(report.result().getMaterializedRows()).as(sql).containsExactlyInAnyOrderElementsOf(computeActual(pushdownOff, sql).getMaterializedRows());
        return report;
    }
}
