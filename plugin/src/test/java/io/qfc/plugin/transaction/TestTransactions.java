package io.qfc.plugin.transaction;

import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.QfcQueryRunner;
import org.junit.jupiter.api.Test;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

import static io.trino.testing.assertions.Assert.assertEventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestTransactions
        extends AbstractQfcTest
{
    @Override
    protected int nodeCount()
    {
        return 3;
    }

    @Test
    void testStatementsSeeEachOtherAndCommitOnce()
            throws SQLException
    {
        assertUpdate("CREATE TABLE days (day, x) AS VALUES (1, 10), (1, 11), (2, 20)", 3);
        try (Connection connection = connect()) {
            assertThat(update(connection, "DELETE FROM days WHERE day = 1")).isEqualTo(2);
            assertThat(update(connection, "INSERT INTO days VALUES (1, 12), (1, 13), (3, 30)")).isEqualTo(3);
            assertThat(update(connection, "UPDATE days SET x = x + 100 WHERE x IN (12, 20)")).isEqualTo(2);
            assertThat(update(connection, "MERGE INTO days USING (VALUES 3, 4) s(d) ON day = d WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (d, 40)")).isEqualTo(2);
            assertThat(value(connection, "SELECT sum(x) FROM days JOIN tpch.tiny.region ON day = regionkey")).isEqualTo(112 + 13 + 120 + 40);
            assertQuery("SELECT x FROM days", "VALUES 10, 11, 20");
            connection.commit();
        }
        assertQuery("SELECT x FROM days", "VALUES 112, 13, 120, 40");
        assertQuery("SELECT snapshot_id, summary['statement'] FROM \"days$snapshots\"", "VALUES (1, 'CREATE'), (2, 'DELETE, INSERT, UPDATE or MERGE')");
    }

    @Test
    void testTruncateAndBatch()
            throws SQLException
    {
        assertUpdate("CREATE TABLE batched (x) AS VALUES BIGINT '-1'", 1);
        try (Connection connection = connect();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO batched VALUES (?)")) {
            update(connection, "INSERT INTO batched VALUES -2");
            update(connection, "TRUNCATE TABLE batched");
            for (long x = 1; x <= 4; x++) {
                insert.setLong(1, x);
                insert.addBatch();
            }
            assertThat(insert.executeBatch()).containsExactly(1, 1, 1, 1);
            connection.commit();
        }
        assertQuery("SELECT x FROM batched", "VALUES 1, 2, 3, 4");
        assertQuery("SELECT count(*) FROM \"batched$snapshots\"", "VALUES 2");
    }

    @Test
    void testRollbackAndFailureLeaveNothing()
            throws SQLException
    {
        assertUpdate("CREATE TABLE kept (x) AS VALUES 1, 2", 2);
        TableDirectory directory = QfcQueryRunner.table(getQueryRunner(), "kept").directory();
        long bytes = directory.storedBytes();
        try (Connection connection = connect()) {
            update(connection, "UPDATE kept SET x = 3 WHERE x = 1");
            assertThat(value(connection, "SELECT sum(x) FROM kept")).isEqualTo(5);
            connection.rollback();
        }
        try (Connection connection = connect()) {
            update(connection, "INSERT INTO kept VALUES 4");
            assertThatThrownBy(() -> update(connection, "INSERT INTO kept SELECT 1 / (x - 4) FROM kept")).hasMessageContaining("Division by zero");
            assertThatThrownBy(connection::commit).hasMessageContaining("aborted");
        }
        assertQuery("SELECT x FROM kept", "VALUES 1, 2");
        assertEventually(() -> assertThat(directory.storedBytes()).isEqualTo(bytes));
    }

    @Test
    void testLoneStatementOfDdl()
            throws SQLException
    {
        try (Connection connection = connect()) {
            for (String ddl : List.of("CREATE TABLE lone AS SELECT 1 x", "ALTER TABLE lone ADD COLUMN y bigint", "CREATE VIEW lone_view AS TABLE lone", "DROP TABLE lone")) {
                Object before = describeTables();
                update(connection, ddl);
                connection.rollback();
                assertThat(describeTables()).as(ddl).isEqualTo(before);
                update(connection, ddl);
                connection.commit();
                assertThat(describeTables()).as(ddl).isNotEqualTo(before);
            }
        }
    }

    private Object describeTables()
    {
        return computeActual("SELECT table_name || column_name FROM information_schema.columns WHERE table_schema = 'tpch' AND table_name LIKE 'lone%'").getOnlyColumnAsSet();
    }

    @Test
    void testWhatCannotShareATransaction()
            throws SQLException
    {
        assertUpdate("CREATE TABLE one (x) AS VALUES 1", 1);
        assertUpdate("CREATE TABLE two (x) AS VALUES 1", 1);
        assertUpdate("CREATE MATERIALIZED VIEW copied AS TABLE one");
        String second = "Cannot write table tpch.two in a transaction that has written table tpch.one";
        String shared = "Only INSERT, DELETE, UPDATE, MERGE and TRUNCATE can share a transaction";
        assertRefused("INSERT INTO one VALUES 2", "INSERT INTO two VALUES 2", second);
        assertRefused("DELETE FROM one", "TRUNCATE TABLE two", second);
        assertRefused("INSERT INTO one VALUES 2", "ALTER TABLE one ADD COLUMN y date", shared);
        assertRefused("INSERT INTO one VALUES 2", "CREATE TABLE three AS SELECT 1 x", shared);
        assertRefused("ALTER TABLE one ADD COLUMN y date", "UPDATE one SET x = 2", shared);
        assertRefused("REFRESH MATERIALIZED VIEW copied", "REFRESH MATERIALIZED VIEW copied", shared);
        assertRefused("TABLE one", "ALTER TABLE one EXECUTE expire_snapshots", "cannot run within a transaction");
        assertQuery("SELECT * FROM one UNION ALL SELECT * FROM two", "VALUES 1, 1");
    }

    private void assertRefused(String first, String second, String message)
            throws SQLException
    {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute(first);
            assertThatThrownBy(() -> drain(statement, second)).as(second).hasMessageContaining(message);
            connection.rollback();
        }
    }

    @Test
    void testSerializableReadsButDoesNotWrite()
            throws SQLException
    {
        assertUpdate("CREATE TABLE strict (x) AS VALUES 1", 1);
        try (Connection connection = connect()) {
            connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
            assertThat(value(connection, "SELECT count(*) FROM strict")).isEqualTo(1);
            assertUpdate("INSERT INTO strict VALUES 2", 1);
            assertThat(value(connection, "SELECT count(*) FROM strict")).isEqualTo(1);
            assertThatThrownBy(() -> update(connection, "INSERT INTO strict VALUES 3")).hasMessageContaining("cannot be SERIALIZABLE");
            connection.rollback();
        }
    }

    @Test
    void testOneOfTwoReplacementsOfADayCommits()
            throws SQLException
    {
        assertUpdate("CREATE TABLE replaced (day, x) AS VALUES (1, 10)", 1);
        try (Connection first = connect(); Connection second = connect(); Connection otherDay = connect()) {
            replaceDay(first, 2, 21);
            replaceDay(second, 2, 22);
            replaceDay(otherDay, 3, 30);
            first.commit();
            otherDay.commit();
            assertThatThrownBy(second::commit).hasMessageContainingAll("snapshot 2", "added rows that this statement may have searched for", "Retry");
        }
        assertQuery("SELECT x FROM replaced", "VALUES 10, 21, 30");
    }

    private static void replaceDay(Connection connection, int day, int x)
            throws SQLException
    {
        update(connection, "DELETE FROM replaced WHERE day = " + day);
        update(connection, "INSERT INTO replaced VALUES (%s, %s)".formatted(day, x));
    }

    @Test
    void testOutlastsARewrite()
            throws SQLException
    {
        assertUpdate("CREATE TABLE outlasting (x) AS VALUES 1, 2", 2);
        assertUpdate("INSERT INTO outlasting VALUES 3, 4", 2);
        try (Connection connection = connect()) {
            update(connection, "DELETE FROM outlasting WHERE x = 1");
            computeActual("ALTER TABLE outlasting EXECUTE optimize");
            update(connection, "UPDATE outlasting SET x = 5 WHERE x = 3");
            connection.commit();
        }
        assertQuery("SELECT x FROM outlasting", "VALUES 2, 4, 5");
    }

    @Test
    void testMaterializedViewIsStaleToItsOwnChanges()
            throws SQLException
    {
        assertUpdate("CREATE TABLE viewed (x) AS VALUES 1", 1);
        assertUpdate("CREATE MATERIALIZED VIEW view_of GRACE PERIOD INTERVAL '0' SECOND AS TABLE viewed");
        assertUpdate("REFRESH MATERIALIZED VIEW view_of", 1);
        try (Connection connection = connect()) {
            update(connection, "INSERT INTO viewed VALUES 2");
            assertThat(value(connection, "SELECT count(*) FROM view_of")).isEqualTo(2);
            connection.rollback();
        }
    }

    private Connection connect()
            throws SQLException
    {
        Connection connection = DriverManager.getConnection("jdbc:trino://%s/qfc/tpch".formatted(getQueryRunner().getCoordinator().getAddress()), "user", null);
        connection.setAutoCommit(false);
        return connection;
    }

    private static long update(Connection connection, String sql)
            throws SQLException
    {
        try (Statement statement = connection.createStatement()) {
            return statement.executeLargeUpdate(sql);
        }
    }

    private static void drain(Statement statement, String sql)
            throws SQLException
    {
        if (statement.execute(sql)) {
            try (ResultSet rows = statement.getResultSet()) {
                rows.next();
            }
        }
    }

    private static long value(Connection connection, String sql)
            throws SQLException
    {
        try (Statement statement = connection.createStatement(); ResultSet rows = statement.executeQuery(sql)) {
            assertThat(rows.next()).isTrue();
            long value = rows.getLong(1);
            // Closing a result before its end would cancel the query, and so abort the transaction.
            assertThat(rows.next()).isFalse();
            return value;
        }
    }
}
