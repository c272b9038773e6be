package io.qfc.plugin.maintenance;

import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.QfcQueryRunner;
import io.trino.Session;
import io.trino.spi.QueryId;
import io.trino.spi.security.Identity;
import io.trino.testing.DistributedQueryRunner;
import org.junit.jupiter.api.Test;

import java.util.Map;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static io.trino.testing.TestingAccessControlManager.TestingPrivilegeType.CREATE_TABLE;
import static io.trino.testing.TestingAccessControlManager.TestingPrivilegeType.DROP_TABLE;
import static io.trino.testing.TestingAccessControlManager.privilege;
import static io.trino.testing.TransactionBuilder.transaction;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

final class TestUndo
        extends AbstractQfcTest
{
    private static final String REVERT = "ALTER TABLE %s EXECUTE revert_snapshot(snapshot_id => %s)";

    @Test
    void testRevertKeepsLaterCommits()
    {
        assertUpdate("CREATE TABLE prices (id, price) AS VALUES (1, 10), (2, 20), (3, 30)", 3);
        assertUpdate("UPDATE prices SET price = 0 WHERE id < 3", 2);
        assertUpdate("INSERT INTO prices VALUES (4, 40), (1, 0)", 2);
        assertUpdate("DELETE FROM prices WHERE id = 3", 1);
        assertThat(figures(REVERT.formatted("prices", 2))).contains(entry("deleted_records", 2L), entry("restored_records", 2L), entry("total_records", 4L));
        assertQuery("SELECT * FROM prices", "VALUES (1, 10), (2, 20), (4, 40), (1, 0)");
        assertQueryFails(REVERT.formatted("prices", 2), ".*A later commit \\(snapshot 5, revert, .*\\) has reverted it already");

        computeActual(REVERT.formatted("prices", 5));
        assertQuery("SELECT * FROM prices", "VALUES (1, 0), (2, 0), (4, 40), (1, 0)");
    }

    @Test
    void testRevertAcrossRewritesAndNewColumns()
    {
        assertUpdate("CREATE TABLE moved (id, price) AS VALUES (1, 10), (2, 20), (3, 30)", 3);
        assertUpdate("UPDATE moved SET price = 0 WHERE id = 1", 1);
        assertUpdate("INSERT INTO moved VALUES (4, 40)", 1);
        assertUpdate("ALTER TABLE moved ADD COLUMN note varchar DEFAULT 'none'");
        assertUpdate("ALTER TABLE moved ALTER COLUMN price SET DATA TYPE bigint");
        computeActual("ALTER TABLE moved EXECUTE optimize");
        computeActual(REVERT.formatted("moved", 2));

        Session eager = Session.builder(getSession()).setCatalogSessionProperty("qfc", "expire_snapshots_min_retention", "0s").build();
        computeActual(eager, "ALTER TABLE moved EXECUTE expire_snapshots(retention_threshold => '0s')");
        assertQuery("SELECT * FROM moved", "VALUES (1, 10, 'none'), (2, 20, 'none'), (3, 30, 'none'), (4, 40, 'none')");
        assertQueryFails(REVERT.formatted("moved", 3), ".*Snapshot 3 has expired");
    }

    @Test
    void testRevertNamesTheCommitInTheWay()
    {
        assertUpdate("CREATE TABLE blocked (x) AS VALUES 1", 1);
        assertUpdate("INSERT INTO blocked VALUES 2, 3", 2);
        computeActual("ALTER TABLE blocked EXECUTE optimize");
        assertUpdate("UPDATE blocked SET x = 4 WHERE x = 3", 1);
        assertQueryFails(REVERT.formatted("blocked", 2), ".*Rows that snapshot 2 inserted have changed since.*snapshot 4, update or merge.*");
        assertQueryFails(REVERT.formatted("blocked", 1), ".*Snapshot 1 created or replaced the table.*");
        assertQueryFails(REVERT.formatted("blocked", 3), ".*Snapshot 3 changed no rows.*");
        assertQuery("SELECT * FROM blocked", "VALUES 1, 2, 4");

        assertUpdate("TRUNCATE TABLE blocked");
        assertQueryFails(REVERT.formatted("blocked", 4), ".*snapshot 5, overwrite.*has replaced all the table's rows");
        computeActual(REVERT.formatted("blocked", 5));
        assertQuery("SELECT * FROM blocked", "VALUES 1, 2, 4");
    }

    @Test
    void testRevertDoesNotPassAReloadInATransaction()
    {
        assertUpdate("CREATE TABLE reloaded (x) AS VALUES 1, 2", 2);
        assertUpdate("DELETE FROM reloaded WHERE x = 1", 1);
        transaction(getQueryRunner().getTransactionManager(), getQueryRunner().getPlannerContext().getMetadata(), getQueryRunner().getAccessControl()).execute(getSession(), session -> {
            assertUpdate(session, "TRUNCATE TABLE reloaded");
            assertUpdate(session, "INSERT INTO reloaded VALUES 1, 2", 2);
        });
        assertQueryFails(REVERT.formatted("reloaded", 2), ".*snapshot 3.*has replaced all the table's rows");
    }

    @Test
    void testRollbackSaysWhatItDiscards()
    {
        assertUpdate("CREATE TABLE rolled (x) AS VALUES 1, 2", 2);
        assertUpdate("INSERT INTO rolled VALUES 3, 4, 5", 3);
        computeActual("ALTER TABLE rolled EXECUTE optimize");
        assertUpdate("DELETE FROM rolled WHERE x = 1", 1);
        assertThat(figures("ALTER TABLE rolled EXECUTE rollback_to_snapshot(1)"))
                .contains(entry("discarded_commits_count", 2L), entry("discarded_inserted_records", 3L), entry("discarded_deleted_records", 1L));
        assertQuery("SELECT snapshot_id, parent_id, is_current_ancestor FROM \"rolled$history\"", "VALUES (1, NULL, true), (2, 1, false), (3, 2, false), (4, 3, false), (5, 4, true)");
    }

    @Test
    void testSnapshotsSayWhoDidWhat()
    {
        Session other = Session.builder(getSession()).setIdentity(Identity.ofUser("loader")).build();
        assertUpdate("CREATE TABLE signed (x) AS VALUES 1, 2", 2);
        QueryId insert = getQueryRunner().executeWithPlan(other, "INSERT INTO signed VALUES 3").queryId();
        assertUpdate(other, "DELETE FROM signed WHERE x = 1", 1);
        assertUpdate("ALTER TABLE signed ADD COLUMN y date");
        assertQuery(
                "SELECT summary['trino_user'], summary['statement'], summary['trino_query_id'] = '%s' FROM \"signed$snapshots\"".formatted(insert),
                "VALUES ('user', 'CREATE', false), ('loader', 'INSERT', true), ('loader', 'DELETE', false), ('user', 'ALTER', false)");
    }

    @Test
    void testUndrop()
    {
        String listed = "SELECT schema_name, total_size > 0, date_diff('minute', dropped_at, expires_at) FROM system.dropped_tables WHERE table_name = 'gone'";
        assertUpdate("CREATE TABLE gone (x) AS VALUES 0", 1);
        assertUpdate("DROP TABLE gone");
        assertUpdate("CREATE TABLE gone (x) COMMENT 'second' AS VALUES 1", 1);
        assertUpdate("INSERT INTO gone VALUES 2", 1);
        assertQueryFails("CALL system.undrop_table('tpch', 'gone')", ".*Table 'tpch.gone' already exists");
        assertUpdate("DROP TABLE gone");
        assertQuery(listed, "VALUES ('tpch', true, 60), ('tpch', true, 60)");

        Session eager = Session.builder(getSession()).setCatalogSessionProperty("qfc", "remove_orphan_files_min_retention", "0s").build();
        assertUpdate(eager, "CALL system.remove_orphan_tables('0s')");
        assertUpdate("CALL system.undrop_table('tpch', 'gone')");
        assertQuery("SELECT * FROM gone", "VALUES 1, 2");
        assertQuery("SELECT * FROM gone FOR VERSION AS OF 1", "VALUES 1");

        TableDirectory directory = QfcQueryRunner.table(getQueryRunner(), "gone").directory();
        assertUpdate("DROP TABLE gone");
        assertUpdate("CALL system.purge_dropped_tables()");
        assertThat(directory.storedBytes()).isZero();
        assertQueryReturnsEmptyResult(listed);
        assertQueryFails("CALL system.undrop_table('tpch', 'gone')", "No table tpch.gone has been dropped, or it has been purged.*");
    }

    @Test
    void testReaderOutlastsASwap()
    {
        assertUpdate("CREATE TABLE swapped (x) AS VALUES 1", 1);
        DistributedQueryRunner runner = getQueryRunner();
        transaction(runner.getTransactionManager(), runner.getPlannerContext().getMetadata(), runner.getAccessControl()).execute(getSession(), reader -> {
            computeActual(reader, "SELECT count(*) FROM swapped");
            assertUpdate("ALTER TABLE swapped RENAME TO swapped_backup");
            assertUpdate("CREATE TABLE swapped (x) AS VALUES 2", 1);
            assertUpdate("DROP TABLE swapped_backup");
            assertThat(computeScalar(reader, "SELECT x FROM swapped")).isEqualTo(1);
        });
    }

    @Test
    void testDroppedTablesAreCheckedLikeTheTable()
    {
        String listed = "SELECT count(*) FROM system.dropped_tables WHERE table_name = 'guarded'";
        assertUpdate("CREATE TABLE guarded (x) AS VALUES 1", 1);
        assertUpdate("DROP TABLE guarded");
        assertAccessDenied("CALL system.undrop_table('tpch', 'guarded')", "Cannot drop table .*", privilege("guarded", DROP_TABLE));
        assertAccessDenied("CALL system.undrop_table('tpch', 'guarded')", "Cannot create table .*", privilege("guarded", CREATE_TABLE));
        try {
            getQueryRunner().getAccessControl().deny(privilege("guarded", DROP_TABLE));
            assertUpdate("CALL system.purge_dropped_tables()");
            assertQuery(listed, "VALUES 1");
            getQueryRunner().getAccessControl().denyTables(table -> !table.getTableName().equals("guarded"));
            assertQuery(listed, "VALUES 0");
        }
        finally {
            getQueryRunner().getAccessControl().reset();
        }
    }

    private Map<Object, Object> figures(String procedure)
    {
        return computeActual(procedure).getMaterializedRows().stream().collect(toImmutableMap(row -> row.getField(0), row -> row.getField(1)));
    }
}
