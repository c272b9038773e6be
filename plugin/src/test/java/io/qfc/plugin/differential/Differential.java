package io.qfc.plugin.differential;

import io.qfc.plugin.plan.Plan;
import io.trino.Session;
import io.trino.spi.type.TimeZoneKey;
import io.trino.testing.MaterializedResult;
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
    private static final List<String> SESSION_ZONES = List.of("UTC", "America/Sao_Paulo", "Asia/Kathmandu", "Pacific/Apia", "-09:30");

    private final QueryRunner runner;
    private final Session shortcutsOn;
    private final Session shortcutsOff;
    private final Session oracle;
    private final Coverage coverage = new Coverage();

    Differential(QueryRunner runner)
    {
        this.runner = runner;
        // The engine cannot estimate `x > NaN`. A server carries on without the estimate, but tests by default do not.
        // Its dynamic row filter compares lists of reals by their bits, and so drops a negative zero that joins with zero.
        Session base = Session.builder(runner.getDefaultSession())
                .setSystemProperty("ignore_stats_calculator_failures", "true")
                .setSystemProperty("enable_dynamic_row_filtering", "false")
                .build();
        // However small the table, files that share no group get splits of their own, and a split gets several threads.
        this.shortcutsOn = Session.builder(base).setCatalogSessionProperty("qfc", "aggregation_min_split_rows", "1").build();
        this.oracle = Session.builder(base).setCatalog("memory").setSchema("default").build();
        Session.SessionBuilder off = Session.builder(base);
        for (MaterializedRow property : runner.execute("SHOW SESSION LIKE 'qfc.%enabled'")) {
            off.setCatalogSessionProperty("qfc", property.getField(0).toString().substring("qfc.".length()), "false");
        }
        this.shortcutsOff = off.build();
    }

    /// What has been pushed down in the queries so far.
    Coverage coverage()
    {
        return coverage;
    }

    /// Creates the table in both catalogs, as one or two files in qfc.
    void create(RandomTable table, Random random)
    {
        onOracle("CREATE TABLE %s AS %s".formatted(table.name(), table.query()));
        int cut = random.nextBoolean() ? table.rowCount() : random.nextInt(table.rowCount());
        String rows = "SELECT * FROM memory.default." + table.name();
        onQfc("CREATE TABLE %s %s AS %s WHERE id < %s".formatted(table.name(), table.properties(), rows, cut));
        if (cut < table.rowCount()) {
            onQfc("INSERT INTO %s %s WHERE id >= %s".formatted(table.name(), rows, cut));
        }
    }

    void drop(String table)
    {
        onOracle("DROP TABLE " + table);
        onQfc("DROP TABLE " + table);
    }

    void onOracle(String statement)
    {
        runner.execute(oracle, statement);
    }

    void onQfc(String statement)
    {
        runner.execute(shortcutsOn, statement);
    }

    /// The queries have the same column types. They run as one union, which is quicker, in a session zone that is drawn
    /// for it. Rows are compared in any order.
    void assertAgree(long seed, Random random, List<String> queries)
    {
        String union = union(queries);
        TimeZoneKey zone = drawZone(random);
        MaterializedResult expected = runner.execute(inZone(oracle, zone), union);

        QueryRunner.MaterializedResultWithPlan on = runner.executeWithPlan(inZone(shortcutsOn, zone), union);
        assertSameRows("seed %s, zone %s, shortcuts on".formatted(seed, zone), queries, on.result(), expected);
        coverage.add(runner, on, queries.size());

        QueryRunner.MaterializedResultWithPlan off = runner.executeWithPlan(inZone(shortcutsOff, zone), union);
        assertSameRows("seed %s, zone %s, shortcuts off".formatted(seed, zone), queries, off.result(), expected);
        assertThat(Coverage.plans(off)).allMatch(plan -> plan.equals(Plan.Scan.of(plan.scan().table())), "has nothing pushed down");
    }

    /// Each row begins with the position of its query.
    static String union(List<String> queries)
    {
        return IntStream.range(0, queries.size())
                .mapToObj(index -> "SELECT %s, * FROM (%s)".formatted(index, queries.get(index)))
                .collect(joining(" UNION ALL "));
    }

    static TimeZoneKey drawZone(Random random)
    {
        return TimeZoneKey.getTimeZoneKey(Draw.oneOf(random, SESSION_ZONES));
    }

    private static Session inZone(Session session, TimeZoneKey zone)
    {
        return Session.builder(session).setTimeZoneKey(zone).build();
    }

    static void assertSameRows(String description, List<String> queries, MaterializedResult actual, MaterializedResult expected)
    {
        for (int index = 0; index < queries.size(); index++) {
            assertThat(rowsOf(index, actual)).as("%s: %s", description, queries.get(index)).containsExactlyInAnyOrderElementsOf(rowsOf(index, expected));
        }
    }

    private static List<MaterializedRow> rowsOf(int query, MaterializedResult result)
    {
        return result.getMaterializedRows().stream().filter(row -> row.getField(0).equals(query)).toList();
    }
}
