package io.qfc.plugin;

import io.trino.testing.AbstractTestQueryFramework;
import io.trino.testing.QueryRunner;
import org.junit.jupiter.api.Test;

import java.util.stream.Stream;

import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;

/// What [TestQfcConnectorTest] leaves out: when a materialized view is stale, and what a refresh reads.
final class TestViews
        extends AbstractTestQueryFramework
{
    @Override
    protected QueryRunner createQueryRunner()
            throws Exception
    {
        return QfcQueryRunner.builder().build();
    }

    @Test
    void testIncrementalRefresh()
    {
        assertUpdate("CREATE TABLE growing (x) AS VALUES 1, 2, 3", 3);
        assertUpdate("CREATE MATERIALIZED VIEW doubled AS SELECT x * 2 y FROM growing WHERE x > 1");
        assertUpdate("REFRESH MATERIALIZED VIEW doubled", 2);

        assertUpdate("INSERT INTO growing VALUES 0, 4", 2);
        assertUpdate("REFRESH MATERIALIZED VIEW doubled", 1);
        assertThat(query("TABLE doubled")).matches("VALUES 4, 6, 8");

        assertUpdate("INSERT INTO growing VALUES 0", 1);
        assertUpdate("REFRESH MATERIALIZED VIEW doubled", 0);
        assertFreshness("doubled", "FRESH");

        assertUpdate("DELETE FROM growing WHERE x = 2", 1);
        assertUpdate("INSERT INTO growing VALUES 5", 1);
        assertUpdate("REFRESH MATERIALIZED VIEW doubled", 3);
        assertThat(query("TABLE doubled")).matches("VALUES 6, 8, 10");

        // Rewritten files hold old rows, so they are not appended
        computeActual("ALTER TABLE growing EXECUTE optimize");
        assertFreshness("doubled", "FRESH");
        assertUpdate("INSERT INTO growing VALUES 6", 1);
        assertUpdate("REFRESH MATERIALIZED VIEW doubled", 4);

        computeActual("ALTER TABLE \"doubled$materialized_view_storage\" EXECUTE optimize");
        assertFreshness("doubled", "FRESH");
        assertThat(query("TABLE doubled")).matches("VALUES 6, 8, 10, 12");
    }

    @Test
    void testWhatMakesStale()
    {
        assertUpdate("CREATE TABLE base AS SELECT 1 x, 2 y", 1);
        assertUpdate("CREATE VIEW middle AS SELECT x FROM base");
        assertUpdate("CREATE MATERIALIZED VIEW top GRACE PERIOD INTERVAL '0' SECOND AS SELECT x FROM middle");
        assertUpdate("REFRESH MATERIALIZED VIEW top", 1);
        assertUpdate("COMMENT ON TABLE base IS 'no matter'");
        assertFreshness("top", "FRESH");

        assertStaleAfter("2", "CREATE OR REPLACE VIEW middle AS SELECT y x FROM base");
        assertStaleAfter("1", "ALTER TABLE base DROP COLUMN y", "ALTER TABLE base RENAME COLUMN x TO y");
        assertStaleAfter("7", "DROP TABLE base", "CREATE TABLE base AS SELECT 7 y");
        assertStaleAfter("7", "INSERT INTO \"top$materialized_view_storage\" VALUES 99");
        assertThat(query("ALTER TABLE \"top$materialized_view_storage\" ADD COLUMN z date")).failure().hasErrorCode(NOT_SUPPORTED);
    }

    private void assertStaleAfter(String expected, String... statements)
    {
        Stream.of(statements).forEach(this::computeActual);
        assertFreshness("top", "STALE");
        assertThat(query("TABLE top")).matches("VALUES " + expected);
        assertUpdate("REFRESH MATERIALIZED VIEW top", 1);
        assertFreshness("top", "FRESH");
        assertThat(query("TABLE top")).matches("VALUES " + expected);
    }

    @Test
    void testUnseenSourcesAreNeverFresh()
    {
        assertUpdate("CREATE MATERIALIZED VIEW foreign_source WITH (compression = 'SMALL') AS SELECT name FROM tpch.tiny.region");
        for (int i = 0; i < 2; i++) {
            assertUpdate("REFRESH MATERIALIZED VIEW foreign_source", 5);
            assertFreshness("foreign_source", "UNKNOWN");
        }
        assertThat(computeScalar("SELECT count(*) FROM foreign_source")).isEqualTo(5L);
        assertUpdate("ALTER MATERIALIZED VIEW foreign_source SET PROPERTIES compression = 'NONE'");
        assertThat((String) computeScalar("SHOW CREATE MATERIALIZED VIEW foreign_source")).contains("compression = 'NONE'");
    }

    private void assertFreshness(String view, String expected)
    {
        assertThat(computeScalar("SELECT freshness FROM system.metadata.materialized_views WHERE catalog_name = 'qfc' AND schema_name = 'tpch' AND name = '%s'".formatted(view))).isEqualTo(expected);
    }
}
