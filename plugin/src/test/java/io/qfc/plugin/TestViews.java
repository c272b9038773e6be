package io.qfc.plugin;

import com.google.inject.Binder;
import com.google.inject.Module;
import com.google.inject.Provider;
import io.qfc.plugin.transaction.QfcTransactionManager;
import io.trino.execution.QueryManager;
import io.trino.testing.DistributedQueryRunner;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/// What [TestQfcConnectorTest] leaves out: when a materialized view is stale, and what a refresh reads.
final class TestViews
        extends AbstractQfcTest
{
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

        // Rewritten files hold old rows, so only the new row is appended
        computeActual("ALTER TABLE growing EXECUTE optimize");
        assertFreshness("doubled", "FRESH");
        assertUpdate("INSERT INTO growing VALUES 6", 1);
        assertUpdate("REFRESH MATERIALIZED VIEW doubled", 1);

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
        assertStaleAfter("7", "ALTER TABLE \"top$materialized_view_storage\" EXECUTE rollback_to_snapshot(1)");
    }

    @Test
    void testOnlyRefreshWritesStorage()
    {
        assertUpdate("CREATE MATERIALIZED VIEW guarded AS SELECT * FROM (VALUES 1, 2) t(x)");
        assertUpdate("REFRESH MATERIALIZED VIEW guarded", 2);
        for (String statement : List.of(
                "INSERT INTO %s VALUES 9",
                "DELETE FROM %s",
                "DELETE FROM %s WHERE x = 1",
                "UPDATE %s SET x = 9",
                "TRUNCATE TABLE %s",
                "ALTER TABLE %s ADD COLUMN z date",
                "ALTER TABLE %s EXECUTE add_files(location => '/data')")) {
            assertThat(query(statement.formatted("\"guarded$materialized_view_storage\""))).as(statement).failure().hasErrorCode(NOT_SUPPORTED).hasMessageContaining("materialized view");
        }
    }

    @Test
    void testQueriesOfTheTimeAreNeverFresh()
    {
        assertUpdate("CREATE TABLE days (d, current_balance) AS VALUES (DATE '2001-01-01', 5)", 1);
        assertUpdate("CREATE VIEW past_days AS SELECT d FROM days WHERE d < current_date");
        assertUpdate("CREATE MATERIALIZED VIEW by_now AS SELECT d FROM days WHERE d < now()");
        assertUpdate("CREATE MATERIALIZED VIEW by_view AS SELECT d FROM past_days");
        for (String view : List.of("by_now", "by_view")) {
            assertUpdate("REFRESH MATERIALIZED VIEW " + view, 1);
            assertFreshness(view, "UNKNOWN");
            assertUpdate("REFRESH MATERIALIZED VIEW " + view, 1);
        }
        assertUpdate("CREATE MATERIALIZED VIEW by_name AS SELECT current_balance FROM days");
        assertUpdate("REFRESH MATERIALIZED VIEW by_name", 1);
        assertFreshness("by_name", "FRESH");
    }

    /// Cancelling a query cleans it up on one thread while another may still go on to commit it.
    @Test
    void testCleanedUpRefreshChangesNothing()
            throws Exception
    {
        CleanUp cleanUp = new CleanUp();
        try (DistributedQueryRunner runner = QfcQueryRunner.builder().setConnectorExtension(cleanUp).setStoreDecorator(WatchedStore.before("create", cleanUp::run)).build()) {
            runner.execute("CREATE TABLE t AS SELECT 1 x");
            runner.execute("CREATE MATERIALIZED VIEW v AS TABLE t");
            runner.execute("REFRESH MATERIALIZED VIEW v");
            runner.execute("INSERT INTO t VALUES 2");
            cleanUp.queries = runner.getCoordinator().getQueryManager();
            assertThatThrownBy(() -> runner.execute("REFRESH MATERIALIZED VIEW v")).hasMessageContaining("was cancelled");
            assertThat(runner.execute("TABLE v").getOnlyColumnAsSet()).containsExactly(1);
        }
    }

    /// Cleans up all `queries`, once it has them.
    static final class CleanUp
            implements Module
    {
        volatile @Nullable QueryManager queries;
        private Provider<QfcTransactionManager> transactions;

        @Override
        public void configure(Binder binder)
        {
            transactions = binder.getProvider(QfcTransactionManager.class);
        }

        void run()
        {
            Optional.ofNullable(queries).ifPresent(manager -> manager.getQueries().forEach(query -> endStatement(query.getQueryId().toString())));
        }

        private void endStatement(String queryId)
        {
            transactions.get().all().forEach(transaction -> transaction.endStatement(queryId));
        }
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
