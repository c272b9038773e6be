package io.qfc.plugin.summary;

import com.google.common.collect.Lists;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.SharedTrino;
import io.qfc.plugin.type.StateKind;
import io.trino.testing.DistributedQueryRunner;
import io.trino.testing.MaterializedRow;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

/// Builds a monthly rollup with a column of every kind, reopens the warehouse, merges the months
/// on three nodes, and holds each readout to its error bound against SQL's exact answer.
@TestInstance(PER_CLASS)
final class TestStoredSummaries
{
    private static final String EVENTS =
            """
            SELECT shipdate AS day, CAST(shipdate AS timestamp(6)) + (orderkey * 8 + linenumber) * INTERVAL '0.001' SECOND AS moment,
                   orderkey, partkey, quantity, extendedprice AS price, CAST(extendedprice AS decimal(12, 2)) AS money, comment, shipmode,
                   2000 / partkey AS skewed
            FROM tpch.tiny.lineitem""";

    private static final String INCREASES =
            """
            (SELECT moment, lag(moment) OVER (ORDER BY moment) AS before,
                    if(quantity < lag(quantity) OVER (ORDER BY moment), quantity, quantity - lag(quantity) OVER (ORDER BY moment)) AS increase
             FROM events)""";
    private static final String COUNTS = "(SELECT skewed, count(*) AS n FROM events GROUP BY 1)";
    private static final String GROUP_COUNTS = "(SELECT shipmode, skewed, count(*) AS n FROM events GROUP BY 1, 2)";
    /// Twice the rank error that KLL, whose random bits cannot be seeded, keeps to 99% of the time at k = 200.
    private static final double KLL_MARGIN = 0.0266;
    /// Count-Min's e * rows / width. On this data it also exceeds Count-Sketch's typical error many times.
    private static final double FREQUENCY_MARGIN = Math.E * 60_175 / 2048;

    private static final List<Case> CASES = cases();

    private SharedTrino trino;
    private DistributedQueryRunner runner;

    /// @param error a query for a number, in which `s` is the merged state
    private record Case(String type, String input, String error, double bound)
    {
        String column()
        {
            return type.replaceAll("\\(.*", "");
        }

        @Override
        public String toString()
        {
            return type;
        }
    }

    private static List<Case> cases()
    {
        List<Case> cases = new ArrayList<>(List.of(
                exact("exact_count", "comment", "count(comment) FROM events"),
                exact("exact_sum_bigint", "orderkey", "sum(orderkey) FROM events"),
                exact("exact_sum_double", "quantity", "sum(quantity) FROM events"),
                exact("exact_sum_decimal(2)", "money", "sum(money) FROM events"),
                exact("exact_increase", "quantity, moment", "sum(increase) FROM " + INCREASES),
                relative("exact_rate", "quantity, moment", "summary_value(s)", "sum(increase) / (date_diff('millisecond', min(moment), max(moment)) / 1e3) FROM " + INCREASES, 1e-12),
                relative("exact_irate", "quantity, moment", "summary_value(s)", "max_by(increase / (date_diff('millisecond', before, moment) / 1e3), moment) FROM " + INCREASES, 1e-12),
                new Case("kll(200)", "price", rankError("summary_quantile(s, 0.9)", "true", 0.9), KLL_MARGIN),
                relative("ddsketch(10000)", "price", "summary_quantile(s, 0.99)", "price FROM events ORDER BY 1 OFFSET %s LIMIT 1".formatted((int) (0.99 * 60_174)), 0.01),
                // three standard errors
                relative("hll(12)", "orderkey", "summary_cardinality(s)", "count(DISTINCT orderkey) FROM events", 3 * 1.04 / 64),
                relative("theta(4096)", "comment", "summary_cardinality(summary_intersection(s, s)) + summary_cardinality(summary_difference(s, s))", "count(DISTINCT comment) FROM events", 3 / 64.0),
                relative("kmv(1024)", "orderkey", "summary_cardinality(s)", "count(DISTINCT orderkey) FROM events", 3 / 32.0),
                new Case("cms(2048, 5)", "skewed", "SELECT max(abs(summary_frequency(s, skewed) - n)) FROM merged, " + COUNTS, FREQUENCY_MARGIN),
                new Case("count_sketch(2048, 5)", "skewed", "SELECT max(abs(summary_frequency(s, skewed) - n)) FROM merged, " + COUNTS, FREQUENCY_MARGIN),
                topItems("cms_heap(2048, 5, 10)"),
                topItems("count_sketch_heap(2048, 5, 10)"),
                new Case(
                        "univmon(64, 5, 1024, 6)",
                        "skewed",
                        """
                        SELECT greatest(abs(summary_cardinality(s) / items - 1), abs(summary_l2(s) / l2 - 1), abs(summary_entropy(s) / entropy - 1))
                        FROM merged, (SELECT 1e0 * count(*) AS items, sqrt(sum(n * n)) AS l2, log2(sum(n)) - sum(n * log2(n)) / sum(n) AS entropy FROM %s)""".formatted(COUNTS),
                        0.25),
                new Case("hydra_cms(2048, 3, 3, 4)", "shipmode, skewed", "SELECT max(abs(summary_frequency(s, shipmode, skewed) - n)) FROM merged, " + GROUP_COUNTS, FREQUENCY_MARGIN),
                new Case("hydra_count_sketch(2048, 3, 3, 4)", "shipmode, skewed", "SELECT max(abs(summary_frequency(s, shipmode, skewed) - n)) FROM merged, " + GROUP_COUNTS, FREQUENCY_MARGIN),
                new Case(
                        "hydra_kll(200, 256)",
                        "shipmode, price + if(shipmode = 'AIR', 0, 1e6)",
                        "SELECT greatest((%s), (SELECT abs(summary_rank(s, 'AIR', summary_quantile(s, 'AIR', ARRAY[0.5])[1]) - 0.5) FROM merged))"
                                .formatted(rankError("summary_quantile(s, 'AIR', 0.9)", "shipmode = 'AIR'", 0.9)),
                        KLL_MARGIN),
                new Case(
                        "haar(32, 2048)",
                        "partkey",
                        "SELECT abs(summary_range_count(s, 100, 700) - (SELECT count_if(partkey BETWEEN 100 AND 700) FROM events)) / (1e0 * summary_range_count_error(s, 100, 700)) FROM merged",
                        1),
                relative("model_normal", "price", "summary_parameters(s)['stddev']", "stddev(price) FROM events", 1e-9),
                relative("model_lognormal", "price", "summary_quantile(s, 0.5)", "geometric_mean(price) FROM events", 1e-9),
                relative("model_exponential", "price", "summary_parameters(s)['rate']", "1 / avg(price) FROM events", 1e-9)));
        Map.of("bigint", "orderkey", "double", "price", "varchar", "comment", "date", "day", "timestamp", "moment", "decimal(2)", "money").forEach((type, column) -> {
            cases.add(exact("exact_min_" + type, column, "min(%s) FROM events".formatted(column)));
            cases.add(exact("exact_max_" + type, column, "max(%s) FROM events".formatted(column)));
            if (!column.equals("money")) {
                // The share of the rows below the sample's median; the margin is six standard errors
                String median = "(SELECT array_sort(summary_sample(s))[500] FROM merged WHERE cardinality(summary_sample(s)) = 1000)";
                cases.add(new Case("reservoir_%s(1000)".formatted(type), column, "SELECT abs(avg(if(%s <= %s, 1e0, 0)) - 0.5) FROM events".formatted(column, median), 0.095));
            }
        });
        return cases;
    }

    private static Case exact(String type, String input, String answer)
    {
        return new Case(type, input, "SELECT if(summary_value(s) = (SELECT %s), 0, 1) FROM merged".formatted(answer), 0);
    }

    private static Case relative(String type, String input, String readout, String answer, double bound)
    {
        return new Case(type, input, "SELECT abs(1e0 * (%s) / (SELECT %s) - 1) FROM merged".formatted(readout, answer), bound);
    }

    private static Case topItems(String type)
    {
        return new Case(
                type,
                "skewed",
                """
                SELECT max(abs(coalesce(frequency, 0) - n))
                FROM (SELECT * FROM %s ORDER BY n DESC LIMIT 5)
                LEFT JOIN (SELECT item, frequency FROM merged, UNNEST(summary_top_items(s))) ON item = CAST(skewed AS varchar)""".formatted(COUNTS),
                FREQUENCY_MARGIN);
    }

    private static String rankError(String quantile, String filter, double fraction)
    {
        return "SELECT abs(avg(if(price <= (SELECT %s FROM merged), 1e0, 0)) - %s) FROM events WHERE %s".formatted(quantile, fraction, filter);
    }

    @BeforeAll
    void buildAndReopen(@TempDir Path warehouse)
            throws Exception
    {
        String states = CASES.stream().map(test -> "summary_agg(%s, CAST(NULL AS %s)) AS %s".formatted(test.input(), test.type(), test.column())).collect(joining(", "));
        String rollup =
                """
                SELECT %s, approx_set(orderkey) AS trino_hll, tdigest_agg(price) AS trino_tdigest, qdigest_agg(partkey) AS trino_qdigest, make_set_digest(partkey) AS trino_set
                FROM events WHERE %s GROUP BY date_trunc('month', day)""";
        try (SharedTrino writer = open(warehouse)) {
            DistributedQueryRunner first = writer.runner();
            first.execute("CREATE TABLE events AS " + EVENTS);
            first.execute("CREATE TABLE monthly AS " + rollup.formatted(states, "month(day) % 2 = 0"));
            first.execute("INSERT INTO monthly " + rollup.formatted(states, "month(day) % 2 = 1"));
        }
        trino = open(warehouse);
        runner = trino.runner();
        runner.execute(CASES.stream().map(test -> "summary_merge(%1$s) AS %1$s".formatted(test.column())).collect(joining(", ", "CREATE TABLE total AS SELECT ", " FROM monthly")));
    }

    private static SharedTrino open(Path warehouse)
            throws Exception
    {
        return SharedTrino.borrow(3, new CatalogSetup().addCatalogProperty("qfc.warehouse", warehouse.toString()));
    }

    @AfterAll
    void stop()
            throws IOException
    {
        if (trino != null) {
            trino.close();
        }
    }

    static List<Case> everyCase()
    {
        return CASES;
    }

    @ParameterizedTest
    @MethodSource("everyCase")
    void testReadoutIsWithinItsBound(Case test)
    {
        Number error = (Number) runner.execute("WITH merged AS (SELECT %s AS s FROM total) %s".formatted(test.column(), test.error())).getOnlyValue();
        assertThat(error.doubleValue()).isBetween(0.0, test.bound());
    }

    @Test
    void testEveryKindKeepsItsType()
    {
        assertThat(CASES).map(Case::column).containsExactlyInAnyOrderElementsOf(Lists.transform(StateKind.ALL, StateKind::getName));
        assertThat(runner.execute("DESCRIBE total").getMaterializedRows()).map(row -> row.getField(1)).containsExactlyElementsOf(Lists.transform(CASES, Case::type));
    }

    @Test
    void testTrinosOwnSketches()
    {
        MaterializedRow row = runner.execute(
                """
                SELECT cardinality(merge(trino_hll)), value_at_quantile(merge(trino_tdigest), 1), value_at_quantile(merge(trino_qdigest), 0.5), cardinality(merge_set_digest(trino_set))
                FROM monthly""").getMaterializedRows().getFirst();
        assertThat((long) row.getField(0)).isBetween(14_000L, 16_000L);
        assertThat(row.getField(1)).isEqualTo(runner.execute("SELECT max(price) FROM events").getOnlyValue());
        assertThat((long) row.getField(2)).isBetween(950L, 1050L);
        assertThat(row.getField(3)).isEqualTo(2000L);
    }

    @Test
    void testStateColumnsRefuseOtherValues()
    {
        runner.execute("CREATE TABLE waits (wait kll(200))");
        assertThatThrownBy(() -> runner.execute("INSERT INTO waits SELECT summary_agg(1, CAST(NULL AS kll(100)))")).hasMessageContaining("mismatched column types");
        assertThatThrownBy(() -> runner.execute("INSERT INTO waits VALUES X'00'")).hasMessageContaining("mismatched column types");
        assertThatThrownBy(() -> runner.execute("CREATE TABLE nested (waits array(kll(200)))")).hasMessageContaining("summary state cannot be nested");

        runner.execute("INSERT INTO waits SELECT NULL UNION ALL SELECT summary_agg(3, CAST(NULL AS kll(200)))");
        assertThat(runner.execute("SELECT count(*), count(wait), summary_quantile(summary_merge(wait), 1) FROM waits").getMaterializedRows().getFirst().getFields()).containsExactly(2L, 1L, 3.0);
        assertThat(runner.execute("SELECT count(*) FROM waits WHERE wait IS NULL").getOnlyValue()).isEqualTo(1L);
    }
}
