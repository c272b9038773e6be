package io.qfc.plugin.security;

import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.QfcQueryRunner;
import io.trino.Session;
import io.trino.metadata.QualifiedObjectName;
import io.trino.spi.security.Identity;
import io.trino.spi.security.ViewExpression;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

import static io.trino.spi.StandardErrorCode.PERMISSION_DENIED;
import static org.assertj.core.api.Assertions.assertThat;

/// Statistics and system tables show no value of a row that a filter or a mask hides.
final class TestRestrictedStatistics
        extends AbstractQfcTest
{
    private static final String RULES =
            """
            {"tables": [
                {"user": "filtered", "table": "pay|stored", "privileges": ["SELECT"], "filter": "region = 'n' AND id < 3"},
                {"user": "filtered", "table": "own_totals", "privileges": ["SELECT", "UPDATE", "OWNERSHIP"]},
                {"user": "masked", "table": "pay", "privileges": ["SELECT"], "columns": [{"name": "amount", "mask": "amount + 1"}]},
                {"user": "viewer", "table": "all_pay", "privileges": ["SELECT"], "filter": "id < 3"},
                {"user": "owner", "privileges": ["SELECT", "OWNERSHIP"]},
                {"user": "viewer|reader", "privileges": ["SELECT"]}]}
            """;

    @BeforeAll
    void createTables()
            throws IOException
    {
        assertUpdate(
                """
                CREATE TABLE pay (region, id, amount) WITH (partitioning = ARRAY['region'])
                AS VALUES ('n', 1, 10), ('n', 2, 20), ('n', 3, 30), ('s', 1, 9000)""",
                4);
        assertUpdate("CREATE MATERIALIZED VIEW stored AS TABLE pay");
        assertUpdate("REFRESH MATERIALIZED VIEW stored", 4);
        Path rules = Files.writeString(getQueryRunner().getCoordinator().getBaseDataDir().resolve("rules.json"), RULES);
        QfcQueryRunner.createCatalog(getQueryRunner(), "by_file", Map.of(
                "qfc.warehouse", QfcQueryRunner.warehouse(getQueryRunner()).toString(),
                "qfc.security", "FILE",
                "security.config-file", rules.toString()));
        assertUpdate(session("owner"), "CREATE VIEW all_pay SECURITY INVOKER AS TABLE pay");
    }

    @Test
    void testNoBoundsUnderTheCatalogsRules()
    {
        assertThat(highestAmount(session("reader"), "pay")).isEqualTo("9000");
        assertThat(highestAmount(session("filtered"), "pay")).isNull();
        assertThat(highestAmount(session("filtered"), "(SELECT amount FROM pay GROUP BY amount)")).isNull();
        assertThat(highestAmount(session("filtered"), "stored")).isNull();
        assertThat(highestAmount(session("filtered"), "\"stored$materialized_view_storage\"")).isNull();
        assertThat(highestAmount(session("masked"), "pay")).isNull();
    }

    @Test
    void testNoBoundsThroughAFilteredView()
    {
        assertThat(highestAmount(session("reader"), "all_pay")).isEqualTo("9000");
        assertThat(highestAmount(session("viewer"), "all_pay")).isNull();
    }

    @Test
    void testServersFilterShowsOnlyMatchingFiles()
    {
        Session session = Session.builder(getSession()).setIdentity(Identity.ofUser("northern")).build();
        getQueryRunner().getAccessControl().rowFilter(
                new QualifiedObjectName("qfc", "tpch", "pay"),
                "northern",
                ViewExpression.builder().expression("region = 'n'").build());
        assertThat(highestAmount(session, "pay")).isEqualTo("30");
        assertSystemTablesDenied(session, "pay");
    }

    @Test
    void testSystemTables()
    {
        assertSystemTablesDenied(session("filtered"), "pay");
        assertSystemTablesDenied(session("masked"), "pay");
        assertThat(query(session("filtered"), "TABLE \"stored$columns\"")).failure().hasErrorCode(PERMISSION_DENIED);
    }

    @Test
    void testRefreshUnderAFilterIsNeverFresh()
    {
        assertUpdate("CREATE MATERIALIZED VIEW own_totals AS SELECT amount FROM pay");
        assertUpdate(session("filtered"), "REFRESH MATERIALIZED VIEW own_totals", 2);
        assertUpdate("REFRESH MATERIALIZED VIEW own_totals", 4);
    }

    private void assertSystemTablesDenied(Session session, String table)
    {
        for (String suffix : List.of("files", "partitions", "columns")) {
            assertThat(query(session, "TABLE \"%s$%s\"".formatted(table, suffix))).as(suffix).failure().hasErrorCode(PERMISSION_DENIED);
        }
    }

    private @Nullable Object highestAmount(Session session, String relation)
    {
        return computeActual(session, "SHOW STATS FOR " + relation).project("column_name", "high_value").getMaterializedRows().stream()
                .filter(row -> "amount".equals(row.getField(0)))
                .findFirst()
                .orElseThrow()
                .getField(1);
    }

    private Session session(String user)
    {
        return Session.builder(getSession()).setCatalog("by_file").setIdentity(Identity.ofUser(user)).build();
    }
}
