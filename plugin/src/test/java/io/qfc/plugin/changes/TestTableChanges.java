package io.qfc.plugin.changes;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.QfcQueryRunner;
import io.trino.Session;
import io.trino.metadata.QualifiedObjectName;
import io.trino.spi.security.ViewExpression;
import io.trino.testing.MaterializedRow;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Random;
import java.util.Set;

import static io.trino.testing.TestingAccessControlManager.TestingPrivilegeType.SELECT_COLUMN;
import static io.trino.testing.TestingAccessControlManager.privilege;
import static org.assertj.core.api.Assertions.assertThat;

final class TestTableChanges
        extends AbstractQfcTest
{
    private static final String CHANGES = "TABLE(system.table_changes('tpch', '%s', %s, %s))";

    @Override
    protected int nodeCount()
    {
        return 3;
    }

    @Test
    void testColumns()
    {
        assertUpdate("CREATE TABLE fed (x) AS VALUES 1, 2", 2);
        assertUpdate("INSERT INTO fed VALUES 3", 1);
        computeActual("ALTER TABLE fed EXECUTE optimize");
        assertUpdate("ALTER TABLE fed ADD COLUMN y varchar DEFAULT 'old'");
        assertUpdate("UPDATE fed SET y = 'new' WHERE x = 2", 1);
        assertQuery(
                "SELECT x, y, _change_type, _change_version_id, _change_ordinal FROM " + CHANGES.formatted("fed", 1, 5),
                "VALUES (3, 'old', 'insert', 2, 0), (2, 'old', 'delete', 5, 1), (2, 'new', 'insert', 5, 1)");
        assertThat(query("SELECT _change_timestamp FROM " + CHANGES.formatted("fed", 1, 2))).matches("SELECT committed_at AT TIME ZONE 'UTC' FROM \"fed$snapshots\" WHERE snapshot_id = 2");
        assertQueryReturnsEmptyResult("SELECT * FROM " + CHANGES.formatted("fed", 2, 4));
        assertQuery("SELECT x FROM " + CHANGES.formatted("fed", 0, 1), "VALUES 1, 2");
    }

    @Test
    void testReplayRebuildsEverySnapshot()
    {
        Random random = new Random(1);
        assertUpdate("CREATE TABLE replayed WITH (partitioning = ARRAY['bucket(k, 2)']) AS SELECT k, 0 AS v FROM UNNEST(sequence(1, 40)) t(k)", 40);
        for (int step = 0; step < 24; step++) {
            change(random, step);
        }
        long last = latest("replayed");
        List<MaterializedRow> changes = computeActual("SELECT k, v, _change_type, _change_version_id FROM " + CHANGES.formatted("replayed", 0, last)).getMaterializedRows();
        Set<Object> operations = computeActual("SELECT operation FROM \"replayed$snapshots\"").getOnlyColumnAsSet();
        assertThat(operations).contains("append", "delete", "update", "optimize", "rollback", "revert");

        Multiset<List<Object>> rows = HashMultiset.create();
        for (long version = 1; version <= last; version++) {
            for (MaterializedRow change : changes) {
                if (change.getField(3).equals(version) && change.getField(2).equals("delete")) {
                    assertThat(rows.remove(change.getFields().subList(0, 2))).as("deletion of %s", change).isTrue();
                }
            }
            for (MaterializedRow change : changes) {
                if (change.getField(3).equals(version) && change.getField(2).equals("insert")) {
                    rows.add(change.getFields().subList(0, 2));
                }
            }
            List<MaterializedRow> expected = computeActual("SELECT k, v FROM replayed FOR VERSION AS OF " + version).getMaterializedRows();
            assertThat(rows).as("snapshot %s", version).containsExactlyInAnyOrderElementsOf(Lists.transform(expected, MaterializedRow::getFields));
        }
    }

    private void change(Random random, int step)
    {
        String some = "k %% %s = %s".formatted(2 + random.nextInt(6), random.nextInt(2));
        switch (step % 8) {
            case 0, 4 -> computeActual("INSERT INTO replayed SELECT k, %s FROM UNNEST(sequence(1, 40)) t(k) WHERE %s".formatted(random.nextInt(3), some));
            case 1 -> computeActual("UPDATE replayed SET v = v + 1 WHERE " + some);
            case 2, 5 -> computeActual("DELETE FROM replayed WHERE " + some);
            case 3 -> computeActual("ALTER TABLE replayed EXECUTE optimize");
            case 6 -> {
                Object lastChange = computeScalar("SELECT max(snapshot_id) FROM \"replayed$snapshots\" WHERE operation <> 'optimize'");
                computeActual("ALTER TABLE replayed EXECUTE revert_snapshot(%s)".formatted(lastChange));
            }
            default -> computeActual("ALTER TABLE replayed EXECUTE rollback_to_snapshot(%s)".formatted(latest("replayed") - 1 - random.nextInt(5)));
        }
    }

    private long latest(String table)
    {
        return QfcQueryRunner.table(getQueryRunner(), table).snapshot().version();
    }

    @Test
    void testBadCalls()
    {
        assertUpdate("CREATE TABLE short (x) AS VALUES 1", 1);
        assertUpdate("INSERT INTO short VALUES 2", 1);
        assertUpdate("CREATE OR REPLACE TABLE short (y) AS VALUES 'a'", 1);
        assertUpdate("INSERT INTO short VALUES 'b'", 1);
        assertFails(CHANGES.formatted("absent", 1, 2), "Table 'tpch.absent' not found");
        assertFails(CHANGES.formatted("short", 2, 1), "start_snapshot_id must be from 0 to the end_snapshot_id 1");
        assertFails(CHANGES.formatted("short", "NULL", 1), "start_snapshot_id cannot be null");
        assertFails(CHANGES.formatted("short", 3, 9), "Snapshot 9 does not exist");
        assertFails(CHANGES.formatted("short", 2, 4), "Snapshot 3 replaced table tpch.short");

        Session eager = Session.builder(getSession()).setCatalogSessionProperty("qfc", "expire_snapshots_min_retention", "0s").build();
        computeActual(eager, "ALTER TABLE short EXECUTE expire_snapshots(retention_threshold => '0s')");
        assertFails(CHANGES.formatted("short", 3, 4), "Snapshot 3 has expired");
    }

    private void assertFails(String changes, String message)
    {
        assertThat(query("SELECT * FROM " + changes)).failure().hasMessageContaining(message);
    }

    @Test
    void testAccess()
    {
        assertUpdate("CREATE TABLE secret (x, y) AS VALUES (1, 2)", 1);
        String query = "SELECT x FROM " + CHANGES.formatted("secret", 0, 1);
        assertAccessDenied(query, "Cannot select from columns .*", privilege("secret.y", SELECT_COLUMN));
        try {
            getQueryRunner().getAccessControl().rowFilter(new QualifiedObjectName("qfc", "tpch", "secret"), getSession().getUser(), ViewExpression.builder().expression("x > 1").build());
            assertQueryFails(query, ".*Cannot show the changes of table tpch.secret, which has a row filter or a column mask");
        }
        finally {
            getQueryRunner().getAccessControl().reset();
        }
    }
}
