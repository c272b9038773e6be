package io.qfc.plugin;

import io.trino.testing.DistributedQueryRunner;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

import static org.assertj.core.api.Assertions.assertThat;

/// Replays, through the JDBC driver, what dashboards and dbt send.
final class TestJdbcClients
        extends AbstractQfcTest
{
    @BeforeAll
    void createTables()
    {
        DistributedQueryRunner runner = getDistributedQueryRunner();
        runner.execute("CREATE SCHEMA web");
        runner.execute("CREATE TABLE web.page_views (id bigint NOT NULL COMMENT 'key', ts timestamp(3) with time zone, ms double) COMMENT 'views'");
        runner.execute("INSERT INTO web.page_views VALUES (1, TIMESTAMP '2026-03-01 23:30:00 UTC', 5), (2, TIMESTAMP '2026-03-02 10:00:00 UTC', 7)");
        runner.execute("CREATE VIEW web.slow AS SELECT id FROM web.page_views WHERE ms > 6");
        runner.execute("CREATE MATERIALIZED VIEW web.totals AS SELECT count(*) n FROM web.page_views");
    }

    @Test
    void testDatabaseMetaData()
            throws SQLException
    {
        try (Connection connection = connect("web")) {
            DatabaseMetaData metadata = connection.getMetaData();
            assertThat(rows(metadata.getSchemas("qfc", "w%"), "TABLE_SCHEM")).containsExactly("web");
            assertThat(rows(metadata.getTables("qfc", "web", "%", null), "TABLE_NAME")).containsExactlyInAnyOrder("page_views", "slow", "totals");
            assertThat(rows(metadata.getTables("qfc", "web", "%", new String[] {"VIEW"}), "TABLE_NAME")).containsExactly("slow");
            assertThat(rows(metadata.getColumns("qfc", "web", "page_views", "%"), "COLUMN_NAME", "TYPE_NAME", "IS_NULLABLE", "REMARKS"))
                    .containsExactly("id bigint NO key", "ts timestamp(3) with time zone YES null", "ms double YES null");
            assertThat(rows(metadata.getColumns("qfc", "web", "%l%", "%"), "TABLE_NAME", "COLUMN_NAME")).containsExactly("slow id", "totals n");
        }
    }

    @Test
    void testDashboards()
            throws SQLException
    {
        try (Connection connection = connect("web"); Statement statement = connection.createStatement()) {
            assertThat(rows(statement.executeQuery("SHOW TABLES LIKE 'page_views'"), "Table")).containsExactly("page_views");
            assertThat(rows(statement.executeQuery("DESCRIBE page_views"), "Column")).containsExactly("id", "ts", "ms");
            assertThat(rows(statement.executeQuery("SELECT comment FROM system.metadata.table_comments WHERE catalog_name = 'qfc' AND schema_name = 'web' AND table_name = 'page_views'"), "comment")).containsExactly("views");
            assertThat(rows(statement.executeQuery("SELECT * FROM web.\"page_views$partitions\""), "partition", "record_count")).containsExactly("null 2");
            assertThat(rows(statement.executeQuery("SELECT CAST(date_trunc('day', ts AT TIME ZONE 'Europe/Berlin') AS date) d, count(*) n FROM page_views GROUP BY 1"), "d", "n")).containsExactly("2026-03-02 2");
            assertThat(rows(statement.executeQuery("SELECT id FROM page_views WHERE ts BETWEEN TIMESTAMP '2026-02-20 00:00:00' AND TIMESTAMP '2026-03-05 00:00:00' ORDER BY 1"), "id")).containsExactly("1", "2");
        }
    }

    @Test
    void testPreparedStatements()
            throws SQLException
    {
        try (Connection connection = connect("tpch"); Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE prepared (id bigint, note varchar)");
            try (PreparedStatement insert = connection.prepareStatement("INSERT INTO prepared VALUES (?, ?)")) {
                insert.setLong(1, 1);
                insert.setString(2, "it's");
                insert.addBatch();
                insert.setLong(1, 2);
                insert.setNull(2, Types.VARCHAR);
                insert.addBatch();
                assertThat(insert.executeBatch()).containsExactly(1, 1);
            }
            try (PreparedStatement select = connection.prepareStatement("SELECT id FROM prepared WHERE note = ?")) {
                assertThat(select.getMetaData().getColumnType(1)).isEqualTo(Types.BIGINT);
                select.setString(1, "it's");
                assertThat(rows(select.executeQuery(), "id")).containsExactly("1");
            }
        }
    }

    @Test
    void testDbt()
            throws SQLException
    {
        try (Connection connection = connect("marts"); Statement statement = connection.createStatement()) {
            for (String sql : List.of(
                    "CREATE SCHEMA IF NOT EXISTS qfc.marts",
                    "CREATE TABLE model AS SELECT 1 id, 'old' v",
                    "CREATE VIEW report AS SELECT id FROM model",
                    // A table is rebuilt
                    "CREATE TABLE model__dbt_tmp AS SELECT 2 id, 10 v",
                    "ALTER TABLE model RENAME TO qfc.marts.model__dbt_backup",
                    "ALTER TABLE model__dbt_tmp RENAME TO qfc.marts.model",
                    "DROP TABLE IF EXISTS model__dbt_backup",
                    "COMMENT ON TABLE model IS 'built'",
                    // An incremental run
                    "CREATE OR REPLACE VIEW model__dbt_tmp AS SELECT * FROM (VALUES (2, 11), (3, 12)) t(id, v)",
                    "MERGE INTO model d USING model__dbt_tmp s ON s.id = d.id WHEN MATCHED THEN UPDATE SET v = s.v WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.v)",
                    "DROP VIEW model__dbt_tmp",
                    // A column changes its type
                    "ALTER TABLE model ADD COLUMN v__dbt_alter varchar",
                    "UPDATE model SET v__dbt_alter = CAST(v AS varchar)",
                    "ALTER TABLE model DROP COLUMN v",
                    "ALTER TABLE model RENAME COLUMN v__dbt_alter TO v")) {
                statement.execute(sql);
            }
            assertThat(rows(statement.executeQuery("SELECT id, v || '!' v FROM report JOIN model USING (id) ORDER BY 1"), "id", "v")).containsExactly("2 11!", "3 12!");
            String relations =
                    """
                    SELECT t.table_name, IF(m.name IS NULL, t.table_type, 'MATERIALIZED VIEW') kind
                    FROM information_schema.tables t
                    LEFT JOIN system.metadata.materialized_views m ON m.catalog_name = t.table_catalog AND m.schema_name = t.table_schema AND m.name = t.table_name
                    WHERE t.table_schema IN ('marts', 'web') ORDER BY 1
                    """;
            assertThat(rows(statement.executeQuery(relations), "table_name", "kind"))
                    .containsExactly("model BASE TABLE", "page_views BASE TABLE", "report VIEW", "slow VIEW", "totals MATERIALIZED VIEW");
        }
    }

    private Connection connect(String schema)
            throws SQLException
    {
        return DriverManager.getConnection("jdbc:trino://%s/qfc/%s".formatted(getDistributedQueryRunner().getCoordinator().getBaseUrl().getAuthority(), schema), "user", null);
    }

    private static List<String> rows(ResultSet result, String... columns)
            throws SQLException
    {
        try (result) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner(" ");
                for (String column : columns) {
                    row.add(result.getString(column));
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }
}
