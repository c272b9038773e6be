package io.qfc.plugin.differential;

import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.ScanReport;
import io.qfc.plugin.read.ScanMetrics;
import io.trino.Session;
import io.trino.operator.OperatorStats;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

/// Repeats drawn queries while their table changes, with rollups and the result cache on against both off.
final class TestRepeatedQueries
        extends AbstractQfcTest
{
    private static final int QUERIES_PER_UNION = 8;
    private static final List<String> CHANGES = List.of(
            "INSERT INTO %1$s SELECT * FROM %1$s WHERE id %% 3 = 0",
            "DELETE FROM %1$s WHERE id %% 1000 = 1",
            "DELETE FROM %1$s WHERE id %% 1000 = 2",
            "ALTER TABLE %1$s EXECUTE optimize");

    private long scans;
    private long scansWithRollups;
    private long scansWithHits;

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.addCatalogProperty("qfc.rollup.min-rows-per-group", "1");
    }

    @Test
    void testRepeatedQueries()
    {
        LongStream.rangeClosed(1, 4).forEach(this::check);
        assertShortcutsWereTaken();
    }

    @Test
    @Tag("long")
    void testRepeatedQueriesAtLength()
    {
        long first = Long.getLong("seed", 5);
        LongStream.range(first, first + Long.getLong("seeds", 100)).forEach(this::check);
        assertShortcutsWereTaken();
    }

    private void assertShortcutsWereTaken()
    {
        assertThat(scansWithRollups).as("scans that read a rollup, of %s", scans).isGreaterThan(scans / 10);
        assertThat(scansWithHits).as("scans that found a result, of %s", scans).isGreaterThan(scans / 10);
    }

    private void check(long seed)
    {
        // Neighbouring seeds would begin with nearly the same draws.
        Random random = new Random(new SplittableRandom(seed).nextLong());
        List<ValuePool> ordered = ValuePool.ALL.stream().filter(pool -> !pool.type().equals("number")).toList();
        List<ValuePool> times = ordered.stream().filter(ValuePool::isTime).toList();
        RandomTable table = RandomTable.draw(random, "repeated_" + seed, List.of(Draw.oneOf(random, times), Draw.oneOf(random, ordered), Draw.oneOf(random, ordered)));
        RandomRollups rollups = new RandomRollups(random, table);
        String rollup = rollups.drawDefinition();
        computeActual("CREATE TABLE %s %s AS %s".formatted(table.name(), table.properties().replace("WITH (", "WITH (rollups = ARRAY['%s'], ".formatted(rollup)), table.query()));

        List<String> queries = Stream.generate(rollups::drawQuery).limit(QUERIES_PER_UNION).toList();
        String description = "seed %s, rollup %s".formatted(seed, rollup);
        assertAgree(description, random, queries);
        for (String change : CHANGES) {
            computeActual(change.formatted(table.name()));
            assertAgree(description + ", after " + change, random, queries);
        }
        assertUpdate("DROP TABLE " + table.name());
    }

    /// Each round draws a session zone, so results of one zone are at hand in another.
    private void assertAgree(String description, Random random, List<String> queries)
    {
        String union = Differential.union(queries);
        Session on = Session.builder(getSession())
                .setTimeZoneKey(Differential.drawZone(random))
                .setSystemProperty("ignore_stats_calculator_failures", "true")
                .setCatalogSessionProperty("qfc", "aggregation_min_split_rows", Draw.oneOf(random, "1", "1000000"))
                .build();
        Session off = Session.builder(on).setCatalogSessionProperty("qfc", "rollups_enabled", "false").setCatalogSessionProperty("qfc", "result_cache_enabled", "false").build();
        ScanReport report = ScanReport.withCachedResults(getQueryRunner(), on, union);
        Differential.assertSameRows(description, queries, report.result(), getQueryRunner().execute(off, union));
        count(report, queries.size());
    }

    private void count(ScanReport report, int queryCount)
    {
        scans += queryCount;
        for (OperatorStats scan : report.scans()) {
            ScanReport alone = new ScanReport(report.result(), List.of(scan));
            scansWithRollups += Long.signum(alone.metric(ScanMetrics.ROLLUP_ROWS_READ));
            scansWithHits += Long.signum(alone.metric(ScanMetrics.RESULT_CACHE_HITS));
        }
    }
}
