package io.qfc.tools;

import io.qfc.tools.server.Checkout;
import io.qfc.tools.server.LocalServer;
import io.qfc.tools.server.ServerSettings;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalInt;

import static io.qfc.tools.sql.SqlResult.execute;
import static org.assertj.core.api.Assertions.assertThat;

@Tag("long")
final class TestSmallHeap
{
    private static final String GROUPS = "SELECT count(*), sum(n), max(total) FROM (SELECT id, count(*) AS n, sum(digit) AS total FROM %s GROUP BY id)";

    /// The engine spills the plain table's groups. The buckets' fit in memory one at a time, and are pushed.
    @Test
    void testTenMillionGroups(@TempDir Path varDirectory)
            throws Exception
    {
        List<String> options = List.of("-Xmx1G", "-Dspill-enabled=true", "-Dspiller-spill-path=" + varDirectory.resolve("spill"), "-Dspiller-max-used-space-threshold=1.0");
        ServerSettings settings = new ServerSettings(Checkout.current(), varDirectory, OptionalInt.of(0), 1, options, List.of());
        try (LocalServer server = LocalServer.start(settings); Connection connection = server.endpoint().connect("qfc", "big")) {
            execute(connection, "CREATE SCHEMA big");
            execute(connection, "CREATE TABLE plain AS SELECT (a * 10000 + b) * 1000003 AS id, b % 10 AS digit FROM UNNEST(sequence(0, 999)) x(a), UNNEST(sequence(0, 9999)) y(b)");
            execute(connection, "CREATE TABLE bucketed WITH (partitioning = ARRAY['bucket(id, 96)']) AS SELECT * FROM plain");
            assertThat(plan(connection, "plain")).doesNotContain("GROUP BY");
            assertThat(plan(connection, "bucketed")).contains("GROUP BY id");

            for (boolean pushdown : List.of(false, true)) {
                execute(connection, "SET SESSION qfc.aggregation_pushdown_enabled = " + pushdown);
                for (String table : List.of("plain", "bucketed")) {
                    assertThat(execute(connection, GROUPS.formatted(table)).rows().toString()).as("%s, pushdown %s", table, pushdown).isEqualTo("[[10000000, 10000000, 9]]");
                }
            }
        }
    }

    private static String plan(Connection connection, String table)
            throws SQLException
    {
        return execute(connection, "EXPLAIN " + GROUPS.formatted(table)).rows().toString();
    }
}
