package io.qfc.plugin.differential;

import io.trino.Session;
import io.trino.testing.MaterializedRow;
import io.trino.testing.QueryRunner;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

/// Runs queries three ways and demands one answer: on qfc, on qfc with every shortcut off, and on
/// the memory connector. Queries name tables without a catalog.
final class Differential
{
    private final QueryRunner runner;
    private final Session shortcutsOn;
    private final Session shortcutsOff;
    private final Session oracle;

    Differential(QueryRunner runner)
    {
        this.runner = runner;
        this.shortcutsOn = runner.getDefaultSession();
        // The engine cannot estimate `x > NaN`. A server carries on without the estimate, but tests by default do not.
        Session engineFilters = Session.builder(shortcutsOn).setSystemProperty("ignore_stats_calculator_failures", "true").build();
        this.oracle = Session.builder(engineFilters).setCatalog("memory").setSchema("default").build();
        Session.SessionBuilder off = Session.builder(engineFilters);
        for (MaterializedRow property : runner.execute("SHOW SESSION LIKE 'qfc.%enabled'")) {
            off.setCatalogSessionProperty("qfc", property.getField(0).toString().substring("qfc.".length()), "false");
        }
        this.shortcutsOff = off.build();
    }

    /// Creates the table in both catalogs, as one or two files in qfc.
    void create(RandomTable table, Random random)
    {
        runner.execute(oracle, "CREATE TABLE %s AS %s".formatted(table.name(), table.query()));
        int cut = random.nextBoolean() ? table.rowCount() : random.nextInt(table.rowCount());
        String rows = "SELECT * FROM memory.default." + table.name();
        runner.execute(shortcutsOn, "CREATE TABLE %s %s AS %s WHERE id < %s".formatted(table.name(), table.properties(), rows, cut));
        if (cut < table.rowCount()) {
            runner.execute(shortcutsOn, "INSERT INTO %s %s WHERE id >= %s".formatted(table.name(), rows, cut));
        }
    }

    void drop(RandomTable table)
    {
        runner.execute(oracle, "DROP TABLE " + table.name());
        runner.execute(shortcutsOn, "DROP TABLE " + table.name());
    }

    /// The queries have the same column types. They run as one union, which is quicker, and rows are compared in any order.
    void assertAgree(long seed, List<String> queries)
    {
        String union = IntStream.range(0, queries.size())
                .mapToObj(index -> "SELECT %s, * FROM (%s)".formatted(index, queries.get(index)))
                .collect(joining(" UNION ALL "));
        List<MaterializedRow> expected = runner.execute(oracle, union).getMaterializedRows();
        for (Session session : List.of(shortcutsOn, shortcutsOff)) {
            List<MaterializedRow> actual = runner.execute(session, union).getMaterializedRows();
            for (int index = 0; index < queries.size(); index++) {
                assertThat(rowsOf(index, actual))
                        .as("seed %s, shortcuts %s: %s", seed, session == shortcutsOn ? "on" : "off", queries.get(index))
                        .containsExactlyInAnyOrderElementsOf(rowsOf(index, expected));
            }
        }
    }

    private static List<MaterializedRow> rowsOf(int query, List<MaterializedRow> rows)
    {
        return rows.stream().filter(row -> row.getField(0).equals(query)).toList();
    }
}
