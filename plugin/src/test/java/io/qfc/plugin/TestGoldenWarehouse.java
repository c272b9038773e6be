package io.qfc.plugin;

import com.google.common.io.MoreFiles;
import io.qfc.plugin.read.ScanMetrics;
import io.trino.Session;
import io.trino.spi.type.TimeZoneKey;
import io.trino.testing.DistributedQueryRunner;
import io.trino.testing.MaterializedResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

import static io.trino.testing.assertions.Assert.assertEventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

/// Queries and then changes copies of the warehouses that releases wrote: `v1` by the first, and `v2` by 2.0.0. They and their answers are never regenerated.
final class TestGoldenWarehouse
{
    private static final Path GOLDEN = Path.of("../test-resources/warehouse");

    @ParameterizedTest
    @ValueSource(strings = {"v1", "v2"})
    void testAnswers(String warehouse, @TempDir Path directory)
            throws Exception
    {
        Path copy = copyTo(warehouse, directory);
        List<String> answers = new ArrayList<>();
        try (SharedTrino trino = SharedTrino.borrow(1, new CatalogSetup().addCatalogProperty("qfc.warehouse", copy.toString()))) {
            DistributedQueryRunner runner = trino.runner();
            Session session = Session.builder(runner.getDefaultSession()).setSchema("shop").setTimeZoneKey(TimeZoneKey.UTC_KEY).build();
            for (SqlCase.Statement statement : SqlCase.read(GOLDEN.resolve(warehouse + ".queries.sql")).statements()) {
                answers.add("-- " + statement.sql().lines().findFirst().orElseThrow());
                runner.execute(session, statement.sql()).getMaterializedRows().forEach(row -> answers.addAll(show(row.getFields()).lines().toList()));
            }
        }
        assertThat(answers).containsExactlyElementsOf(Files.readAllLines(GOLDEN.resolve(warehouse + ".answers.txt")));
    }

    @Test
    void testStoredRollupsAreUsed(@TempDir Path directory)
            throws Exception
    {
        List<String> aggregations = SqlCase.read(GOLDEN.resolve("v2.queries.sql")).statements().stream()
                .map(SqlCase.Statement::sql)
                .filter(sql -> sql.contains("GROUP BY"))
                .toList();
        assertThat(aggregations).isNotEmpty();

        try (SharedTrino trino = SharedTrino.borrow(1, new CatalogSetup().addCatalogProperty("qfc.warehouse", copyTo("v2", directory).toString()))) {
            DistributedQueryRunner runner = trino.runner();
            Session session = Session.builder(runner.getDefaultSession()).setSchema("shop").build();
            Session engineAlone = Session.builder(session).setSystemProperty("allow_pushdown_into_connectors", "false").build();
            for (String sql : aggregations) {
                ScanReport report = ScanReport.of(runner, session, sql);
                assertThat(report.metric(ScanMetrics.ROLLUP_ROWS_READ)).as(sql).isPositive();
                assertThat(report.result()).as(sql).containsExactlyElementsOf(runner.execute(engineAlone, sql));
            }
        }
    }

    /// Each file has too much text for its total to prove that the results are short enough.
    @Test
    void testStoredTextLengthsAreUsed(@TempDir Path directory)
            throws Exception
    {
        try (SharedTrino trino = SharedTrino.borrow(1, new CatalogSetup().addCatalogProperty("qfc.warehouse", copyTo("v2", directory).toString()))) {
            String sql = "SELECT min(length(text)), max(length(text)) FROM (SELECT body || substr(body, 1, 2) AS text FROM shop.notes)";
            assertThat((String) trino.runner().execute("EXPLAIN " + sql).getOnlyValue()).doesNotContain("Aggregate[");
            assertThat(trino.runner().execute(sql).getMaterializedRows().getFirst().getFields()).containsExactly(152L, 202L);
        }
    }

    /// Five more files of the same size bring the old ones into a step of compaction.
    @Test
    void testUpkeep(@TempDir Path directory)
            throws Exception
    {
        CatalogSetup catalogs = new CatalogSetup()
                .addCatalogProperty("qfc.warehouse", copyTo("v1", directory).toString())
                .addCatalogProperty("qfc.maintenance.enabled", "true")
                .addCatalogProperty("qfc.maintenance.delay", "1s");
        try (SharedTrino trino = SharedTrino.borrow(1, catalogs)) {
            DistributedQueryRunner runner = trino.runner();
            for (String table : List.of("types", "readings")) {
                long version = (long) runner.execute("SELECT max(snapshot_id) FROM shop.\"%s$snapshots\"".formatted(table)).getOnlyValue();
                String original = "shop.%s FOR VERSION AS OF %s".formatted(table, version);
                Set<Object> oldFiles = runner.execute("SELECT \"$path\" FROM " + original).getOnlyColumnAsSet();
                runner.execute("ALTER TABLE shop.%s SET PROPERTIES auto_optimize = false".formatted(table));
                for (int copy = 0; copy < 5; copy++) {
                    runner.execute("INSERT INTO shop.%s SELECT * FROM %s".formatted(table, original));
                }
                String rows = "SELECT count(*), checksum(ROW(%s)) FROM shop.%s".formatted(table.equals("types") ? "id, t_varchar, t_decimal_38_10, t_timestamp_12__tz, t_array, t_map, t_row" : "n, s", table);
                MaterializedResult before = runner.execute(rows);
                runner.execute("ALTER TABLE shop.%s SET PROPERTIES auto_optimize = DEFAULT".formatted(table));

                assertEventually(() -> assertThat(runner.execute("SELECT \"$path\" FROM shop." + table).getOnlyColumnAsSet()).doesNotContainAnyElementsOf(oldFiles));
                assertThat(runner.execute(rows).getMaterializedRows()).isEqualTo(before.getMaterializedRows());
                runner.execute("ALTER TABLE shop.%s EXECUTE verify(checksums => true)".formatted(table));
            }
        }
    }

    private static Path copyTo(String warehouse, Path directory)
            throws IOException
    {
        Path original = GOLDEN.resolve(warehouse);
        Path copy = directory.resolve("copy");
        for (Path path : MoreFiles.fileTraverser().depthFirstPreOrder(original)) {
            Files.copy(path, copy.resolve(original.relativize(path)));
        }
        return copy;
    }

    private static String show(Object value)
    {
        return switch (value) {
            case List<?> values -> values.stream().map(TestGoldenWarehouse::show).collect(joining(", ", "[", "]"));
            case byte[] bytes -> HexFormat.of().formatHex(bytes);
            case null, default -> String.valueOf(value);
        };
    }
}
