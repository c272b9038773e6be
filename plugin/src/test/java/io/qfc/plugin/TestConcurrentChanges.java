package io.qfc.plugin;

import com.google.common.base.Splitter;
import io.trino.testing.DistributedQueryRunner;
import io.trino.testing.TestingNames;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

import static io.trino.spi.StandardErrorCode.TABLE_NOT_FOUND;
import static io.trino.spi.StandardErrorCode.TRANSACTION_CONFLICT;
import static org.assertj.core.api.Assertions.assertThat;

/// Each race is staged: just before a statement publishes its commit, a second catalog on the same warehouse commits another.
final class TestConcurrentChanges
        extends AbstractQfcTest
{
    private static final String OPTIMIZE = "ALTER TABLE %s EXECUTE optimize";

    private final AtomicReference<@Nullable Runnable> beforeCommit = new AtomicReference<>();
    private final AtomicReference<@Nullable Runnable> beforeRead = new AtomicReference<>();

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.setStoreDecorator(WatchedStore.before("createIfAbsent", this::intrude))
                .setSourceDecorator(source -> {
                    Optional.ofNullable(beforeRead.getAndSet(null)).ifPresent(Runnable::run);
                    return source;
                });
    }

    @BeforeAll
    void createCatalogs()
    {
        DistributedQueryRunner runner = getDistributedQueryRunner();
        QfcQueryRunner.createCatalog(runner, "other", Map.of("qfc.warehouse", QfcQueryRunner.warehouse(runner).toString()));
    }

    private void intrude()
    {
        Optional.ofNullable(beforeCommit.getAndSet(null)).ifPresent(Runnable::run);
    }

    @Test
    void testInsertsSurviveEverything()
    {
        String insert = "INSERT INTO %s VALUES 5";
        assertBothCommit(insert, "INSERT INTO %s VALUES 6", "1, 2, 11, 12, 5, 6");
        assertBothCommit(insert, OPTIMIZE, "1, 2, 11, 12, 5");
        assertBothCommit(OPTIMIZE, insert, "1, 2, 11, 12, 5");
        assertBothCommit(insert, "ALTER TABLE %s ALTER COLUMN x SET DATA TYPE bigint", "1, 2, 11, 12, 5");
        assertBothCommit(insert, "ALTER TABLE %s ADD COLUMN y date", "1, 2, 11, 12, 5");
        assertBothCommit(insert, "TRUNCATE TABLE %s", "5");
        assertBothCommit("DELETE FROM %s WHERE x < 12", insert, "12, 5");
        assertBothCommit("DELETE FROM %s", insert, "5");
    }

    @Test
    void testChangesToDifferentFiles()
    {
        assertBothCommit("DELETE FROM %s WHERE x = 1", "DELETE FROM %s WHERE x = 11", "2, 12");
        assertBothCommit("UPDATE %s SET x = 3 WHERE x = 1", "UPDATE %s SET x = 13 WHERE x = 11", "3, 2, 13, 12");
        assertBothCommit(
                "MERGE INTO %s USING (VALUES 2, 7) s(k) ON x = k WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (k)",
                "DELETE FROM %s WHERE x > 10",
                "1, 7");
    }

    @Test
    void testChangesToDifferentRowsOfOneFile()
    {
        assertBothCommit("DELETE FROM %s WHERE x = 1", "DELETE FROM %s WHERE x = 2", "11, 12");
        assertBothCommit("UPDATE %s SET x = 3 WHERE x = 1", "UPDATE %s SET x = 4 WHERE x = 2", "3, 4, 11, 12");
    }

    @Test
    void testRewritesFailNoChange()
    {
        assertBothCommit("DELETE FROM %s WHERE x < 10", OPTIMIZE, "11, 12");
        assertBothCommit("UPDATE %s SET x = 3 WHERE x = 11", OPTIMIZE, "1, 2, 3, 12");
        assertBothCommit("DELETE FROM %s WHERE x = 1", "INSERT INTO %1$s VALUES 1; ALTER TABLE %1$s EXECUTE optimize; DELETE FROM %1$s WHERE x = 2; ALTER TABLE %1$s EXECUTE optimize", "1, 11, 12");
        assertBothCommit(OPTIMIZE, "DELETE FROM %s WHERE x = 2", "1, 11, 12");
        assertBothCommit(OPTIMIZE, "DELETE FROM %1$s WHERE x > 10; UPDATE %1$s SET x = 3 WHERE x = 1", "2, 3");
        assertBothCommit(OPTIMIZE, "INSERT INTO %1$s VALUES 5; ALTER TABLE %1$s EXECUTE optimize", "1, 2, 5, 11, 12");
    }

    @Test
    void testUpsertsOfOneKeyConflict()
    {
        assertConflict(upsert("7"), upsert("7"), "1, 2, 11, 12, 7");
        assertConflict(upsert("5, 7, 9"), upsert("7, 8"), "1, 2, 11, 12, 7, 8");
        assertConflict(upsertFromQuery(7), upsertFromQuery(7), "1, 2, 11, 12, 7, 17");
        assertConflict("DELETE FROM %s WHERE x < 10", "UPDATE %s SET x = 3 WHERE x = 11", "1, 2, 3, 12");
    }

    @Test
    void testUpsertsOfOtherKeysCommit()
    {
        assertBothCommit(upsert("7"), upsert("8"), "1, 2, 11, 12, 7, 8");
        assertBothCommit(upsert("5, 7, 9"), upsert("6, 8"), "1, 2, 11, 12, 5, 6, 7, 8, 9");
        assertBothCommit(upsertFromQuery(7), upsertFromQuery(8), "1, 2, 11, 12, 7, 8, 17, 18");
        assertBothCommit(upsert("7"), "INSERT INTO %s VALUES 7", "1, 2, 11, 12, 7, 7");
    }

    private static String upsert(String keys)
    {
        return "MERGE INTO %s USING (VALUES " + keys + ") s(k) ON x = k WHEN NOT MATCHED THEN INSERT VALUES (k)";
    }

    /// Its keys are known only once it runs.
    private static String upsertFromQuery(int key)
    {
        return "MERGE INTO %s USING (SELECT CAST(regionkey * 10 + " + key + " AS integer) FROM tpch.tiny.region WHERE regionkey < 2) s(k) ON x = k WHEN NOT MATCHED THEN INSERT VALUES (k)";
    }

    /// Rows that SQL cannot tell apart, and rows of every shape, must each be found again as themselves.
    @Test
    void testRowsAreFollowedByTheirBits()
    {
        assertUpdate(
                """
                CREATE TABLE shapes (d, a, r) AS VALUES
                    (0e0, ARRAY['a', NULL], CAST(ROW(MAP(ARRAY[1], ARRAY[2])) AS row(m map(integer, integer)))),
                    (-0e0, ARRAY['a', NULL], ROW(MAP(ARRAY[1], ARRAY[2]))),
                    (nan(), ARRAY[], ROW(NULL)),
                    (nan(), NULL, NULL)""",
                4);
        assertUpdate("INSERT INTO shapes SELECT * FROM shapes", 4);
        beforeCommit.set(() -> computeActual(OPTIMIZE.formatted("other.tpch.shapes")));
        assertUpdate("DELETE FROM shapes WHERE 1 / d < 0 OR a IS NULL", 4);
        assertThat(beforeCommit.get()).isNull();
        assertThat(query("SELECT CAST(d AS varchar), cardinality(a) FROM shapes")).skippingTypesCheck().matches("VALUES ('0E0', BIGINT '2'), ('0E0', 2), ('NaN', 0), ('NaN', 0)");
    }

    @Test
    void testConflictsChangeNothing()
    {
        assertConflict("UPDATE %s SET x = x + 100 WHERE x = 1", "UPDATE %s SET x = x + 200 WHERE x = 1", "201, 2, 11, 12");
        assertConflict("UPDATE %s SET x = 3 WHERE x = 1", "DELETE FROM %s WHERE x < 10", "11, 12");
        assertConflict("DELETE FROM %s WHERE x = 1", "DELETE FROM %1$s WHERE x = 1; ALTER TABLE %1$s EXECUTE optimize", "2, 11, 12");
        assertConflict("UPDATE %s SET x = 3 WHERE x = 1", "ALTER TABLE %1$s EXECUTE optimize; DELETE FROM %1$s WHERE x = 1", "2, 11, 12");
        assertConflict("INSERT INTO %s VALUES 5", "CREATE OR REPLACE TABLE %s AS SELECT 9 x", "9");
    }

    /// The join's build side reads first, and the probe side lists its files only afterwards.
    @Test
    void testQueryReadsOneSnapshot()
    {
        assertUpdate("CREATE TABLE steady (x) AS VALUES 1, 2, 3", 3);
        beforeRead.set(() -> computeActual("MERGE INTO other.tpch.steady USING (VALUES 2, 7) s(k) ON x = k WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (k)"));
        String sql = "SELECT count(*), sum(a.x), (SELECT max(x) FROM steady) FROM steady a JOIN steady b ON a.x = b.x";
        assertQuery(sql, "VALUES (3, 6, 3)");
        assertQuery(sql, "VALUES (3, 11, 7)");
    }

    @Test
    void testInsertDoesNotReviveDroppedTable()
    {
        String table = stage("DROP TABLE %s");
        assertUpdate("INSERT INTO %s VALUES 5".formatted(table), 1);
        assertThat(query("TABLE " + table)).failure().hasErrorCode(TABLE_NOT_FOUND).hasMessageContaining(table);
    }

    private void assertBothCommit(String statement, String intruder, String expected)
    {
        String table = stage(intruder);
        computeActual(statement.formatted(table));
        assertRows(table, expected);
    }

    private void assertConflict(String statement, String intruder, String expected)
    {
        String table = stage(intruder);
        assertThat(query(statement.formatted(table))).failure().hasErrorCode(TRANSACTION_CONFLICT).hasMessageContaining(table);
        assertRows(table, expected);
    }

    /// A table of two files, whose next commit `intruder` will overtake.
    private String stage(String intruder)
    {
        String table = "race_" + TestingNames.randomNameSuffix();
        assertUpdate("CREATE TABLE %s (x) AS VALUES 1, 2".formatted(table), 2);
        assertUpdate("INSERT INTO %s VALUES 11, 12".formatted(table), 2);
        beforeCommit.set(() -> Splitter.on("; ").split(intruder.formatted("other.tpch." + table)).forEach(this::computeActual));
        return table;
    }

    private void assertRows(String table, String expected)
    {
        assertThat(beforeCommit.get()).as("the intruder that has yet to run").isNull();
        assertThat(query("SELECT CAST(x AS integer) FROM " + table)).matches("VALUES " + expected);
    }
}
