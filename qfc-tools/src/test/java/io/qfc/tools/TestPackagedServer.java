package io.qfc.tools;

import io.qfc.tools.console.CommandException;
import io.qfc.tools.sql.SqlResult;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ResourceLock;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

import static io.qfc.tools.sql.SqlResult.execute;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

/// The plugin as it is shipped. Only a real server isolates its class loader, and so shows a jar that is missing.
@Execution(CONCURRENT)
@ExtendWith(SharedServer.Resolver.class)
@ResourceLock(SharedServer.LOCK)
final class TestPackagedServer
{
    private static final String ROLLUP =
            """
            CREATE TABLE yearly AS
            SELECT summary_agg(totalprice, CAST(NULL AS ddsketch(10000))) AS prices, summary_agg(clerk, CAST(NULL AS cms(64, 3))) AS clerks,
                   summary_agg(custkey, CAST(NULL AS exact_count)) AS orders, approx_set(custkey) AS customers, tdigest_agg(totalprice) AS digest,
                   qdigest_agg(custkey) AS quantiles, make_set_digest(custkey) AS customer_set
            FROM orders GROUP BY year(orderdate)""";

    @Test
    void testTablesSurviveRestart(SharedServer server)
            throws Exception
    {
        try (Connection connection = server.connect("packaged")) {
            execute(connection, "CREATE SCHEMA packaged");
            execute(connection, "CREATE TABLE orders AS SELECT * FROM tpch.tiny.orders WHERE orderkey < 30000");
            execute(connection, "INSERT INTO orders SELECT * FROM tpch.tiny.orders WHERE orderkey >= 30000");
            assertThatThrownBy(() -> execute(connection, "INSERT INTO orders (orderkey) SELECT 1 / (orderkey - 60000) FROM tpch.tiny.orders"))
                    .isInstanceOf(SQLException.class)
                    .hasMessageContaining("Division by zero");
            execute(connection, ROLLUP);
            assertOrdersIntact(connection);
        }
        server.restart();
        try (Connection connection = server.connect("packaged")) {
            assertOrdersIntact(connection);
            assertStateIsListedAndSelected(connection);
            for (String format : List.of("PARQUET", "ORC")) {
                assertExportsAndLoads(connection, format);
            }
        }
    }

    @Test
    void testUnknownCatalogProperty(@TempDir Path varDirectory)
            throws Exception
    {
        Path catalogs = Files.createDirectory(varDirectory.resolve("catalog"));
        Files.writeString(catalogs.resolve("qfc.properties"), "connector.name=qfc\nqfc.warehouse=${ENV:QFC_VAR}/warehouse\nqfc.colour=blue\n");
        assertThatThrownBy(() -> TestingServers.start(varDirectory, "-Dcatalog.config-dir=" + catalogs).close())
                .isInstanceOf(CommandException.class)
                .hasMessageContaining("'qfc.colour' was not used")
                .hasMessageNotContaining("\tat ");
    }

    private static void assertOrdersIntact(Connection connection)
            throws SQLException
    {
        assertSameOrders(connection, "orders");
        String join = "SELECT count(*), max(o.comment) FROM %s o JOIN tpch.tiny.customer c USING (custkey) WHERE c.nationkey = 3 AND o.orderdate > DATE '1996-01-01'";
        assertThat(execute(connection, join.formatted("orders"))).isEqualTo(execute(connection, join.formatted("tpch.tiny.orders")));
    }

    private static void assertStateIsListedAndSelected(Connection connection)
            throws SQLException
    {
        List<String> types = new ArrayList<>();
        try (ResultSet columns = connection.getMetaData().getColumns("qfc", "packaged", "yearly", null)) {
            while (columns.next()) {
                types.add(columns.getString("TYPE_NAME"));
            }
        }
        assertThat(types).containsExactly("ddsketch(10000)", "cms(64, 3)", "exact_count", "HyperLogLog", "tdigest", "qdigest(bigint)", "SetDigest");

        List<List<@Nullable Object>> rows = execute(connection, "SELECT * FROM yearly").rows();
        assertThat(rows).hasSize(7).allSatisfy(row -> assertThat(row).doesNotContainNull());
        String counts = rows.stream().map(row -> "CAST(X'%s' AS exact_count)".formatted(row.get(2))).collect(joining(", "));
        assertThat(execute(connection, "SELECT summary_value(summary_merge(state)) FROM (VALUES %s) t(state)".formatted(counts)).rows()).containsExactly(List.of(15_000L));
    }

    private static void assertExportsAndLoads(Connection connection, String format)
            throws SQLException
    {
        execute(connection, "CREATE SCHEMA IF NOT EXISTS hive.packaged");
        execute(connection, "CREATE TABLE hive.packaged.%1$s WITH (format = '%1$s', external_location = 'local:///%1$s') AS SELECT * FROM orders".formatted(format));
        execute(connection, "CREATE TABLE from_%1$s AS SELECT * FROM hive.packaged.%1$s".formatted(format));
        assertSameOrders(connection, "from_" + format);
    }

    private static void assertSameOrders(Connection connection, String table)
            throws SQLException
    {
        SqlResult actual = execute(connection, "SELECT * FROM %s ORDER BY orderkey".formatted(table));
        assertThat(actual.rows()).hasSize(15_000).isEqualTo(execute(connection, "SELECT * FROM tpch.tiny.orders ORDER BY orderkey").rows());
    }
}
