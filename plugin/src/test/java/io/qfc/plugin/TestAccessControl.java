package io.qfc.plugin;

import io.trino.Session;
import io.trino.spi.security.Identity;
import io.trino.testing.DistributedQueryRunner;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

import static io.trino.spi.StandardErrorCode.PERMISSION_DENIED;
import static io.trino.testing.TestingAccessControlManager.TestingPrivilegeType.SELECT_COLUMN;
import static io.trino.testing.TestingAccessControlManager.privilege;
import static org.assertj.core.api.Assertions.assertThat;

/// One warehouse, seen through a catalog of each mode.
final class TestAccessControl
        extends AbstractQfcTest
{
    private static final String RULES =
            """
            {"tables": [
                {"user": "writer", "table": "pay", "privileges": ["SELECT", "INSERT", "DELETE"]},
                {"user": "reader", "table": "pay|totals", "privileges": ["SELECT"]},
                {"user": "partial", "table": "pay", "privileges": ["SELECT"], "columns": [{"name": "amount", "allow": false}]},
                {"user": "filtered", "table": "pay|totals", "privileges": ["SELECT"], "filter": "id = 1"}]}
            """;
    private static final List<String> PROCEDURES = List.of("optimize", "expire_snapshots", "remove_orphan_files", "rollback_to_snapshot(1)");

    @BeforeAll
    void createTables()
            throws IOException
    {
        DistributedQueryRunner runner = getDistributedQueryRunner();
        runner.execute("CREATE TABLE pay (id, amount) AS VALUES (1, 10), (2, 20)");
        runner.execute("CREATE TABLE guarded AS TABLE pay");
        runner.execute("CREATE MATERIALIZED VIEW totals AS TABLE pay");
        runner.execute("REFRESH MATERIALIZED VIEW totals");
        String warehouse = QfcQueryRunner.warehouse(runner).toString();
        Path rules = Files.writeString(runner.getCoordinator().getBaseDataDir().resolve("rules.json"), RULES);
        QfcQueryRunner.createCatalog(runner, "by_file", Map.of("qfc.warehouse", warehouse, "qfc.security", "FILE", "security.config-file", rules.toString()));
        QfcQueryRunner.createCatalog(runner, "read_only", Map.of("qfc.warehouse", warehouse, "qfc.security", "read-only"));
        QfcQueryRunner.createCatalog(runner, "by_system", Map.of("qfc.warehouse", warehouse, "qfc.security", "SYSTEM"));
    }

    @Test
    void testReadOnly()
    {
        Session session = session("read_only", "anyone");
        assertQuerySucceeds(session, "TABLE \"pay$partitions\"");
        assertDenied(session, "INSERT INTO pay VALUES (3, 30)");
        assertDenied(session, "DROP TABLE pay");
        assertDenied(session, "CALL system.remove_orphan_tables()");
        PROCEDURES.forEach(procedure -> assertDenied(session, "ALTER TABLE pay EXECUTE " + procedure));
    }

    @Test
    void testProceduresNeedWriteAccess()
    {
        for (String procedure : PROCEDURES) {
            assertDenied(session("by_file", "reader"), "ALTER TABLE pay EXECUTE " + procedure);
            assertQuerySucceeds(session("by_file", "writer"), "ALTER TABLE pay EXECUTE " + procedure);
        }
    }

    @Test
    void testSystemTablesFollowTheirTable()
    {
        for (String table : List.of("snapshots", "files", "partitions", "properties", "columns")) {
            assertQuerySucceeds(session("by_file", "reader"), "TABLE \"pay$%s\"".formatted(table));
            assertDenied(session("by_file", "stranger"), "TABLE \"pay$%s\"".formatted(table));
        }
        for (String user : List.of("partial", "filtered")) {
            assertQuerySucceeds(session("by_file", user), "TABLE \"pay$snapshots\"");
            assertDenied(session("by_file", user), "TABLE \"pay$columns\"");
            assertDenied(session("by_file", user), "TABLE \"pay$partitions\"");
        }
    }

    @Test
    void testStorageFollowsItsView()
    {
        String select = "SELECT id FROM \"totals$materialized_view_storage\"";
        assertQuery(session("by_file", "reader"), select, "VALUES 1, 2");
        assertQuery(session("by_file", "filtered"), select, "VALUES 1");
        assertDenied(session("by_file", "stranger"), select);
    }

    @Test
    void testSystemMode()
    {
        assertAccessDenied(session("by_system", "anyone"), "TABLE \"guarded$columns\"", "Cannot select from columns .*", privilege("guarded.amount", SELECT_COLUMN));
    }

    private void assertDenied(Session session, String sql)
    {
        assertThat(query(session, sql)).as(sql).failure().hasErrorCode(PERMISSION_DENIED);
    }

    private Session session(String catalog, String user)
    {
        return Session.builder(getSession()).setCatalog(catalog).setIdentity(Identity.ofUser(user)).build();
    }
}
