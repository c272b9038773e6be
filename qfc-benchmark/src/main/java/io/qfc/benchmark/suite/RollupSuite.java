package io.qfc.benchmark.suite;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ListMultimap;
import com.google.common.math.Quantiles;
import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Cost;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.QueryClient;
import io.qfc.benchmark.harness.Rounds;
import io.qfc.benchmark.harness.Table;
import io.qfc.tools.console.CommandException;
import io.qfc.tools.console.Progress;
import io.qfc.tools.sql.SqlResult;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static java.util.Objects.requireNonNull;

/// The 99th percentile of delay and the number of destinations of each airport: from the raw flights with
/// Trino's approximate aggregates, and from a monthly rollup of summary state. Both are read from qfc.
///
/// Approximate answers vary from run to run, so they are held to the exact answer and not to each other.
final class RollupSuite
        implements Suite
{
    private static final Map<String, Integer> COPIES = ImmutableMap.of("flights_x1", 1, "flights_x10", 10);
    private static final List<String> WAYS = List.of("rollup", "raw");
    /// The two ways define a percentile differently, which matters only in small groups.
    private static final int MIN_FLIGHTS = 1000;
    private static final double MAX_P99_ERROR_PERCENT = 1.0001;
    private static final double MAX_DESTINATIONS_ERROR_PERCENT = 5;

    /// The flights cover six months. Each copy follows the last in time, so the rollup grows with the data.
    private static final String EVENTS =
            """
            CREATE TABLE rollup_events AS
            SELECT date_add('month', 6 * copy, "date") AS "date", delay, distance, origin, destination
            FROM flights CROSS JOIN UNNEST(sequence(0, %s - 1)) AS copies(copy)""";
    private static final String MONTHS =
            """
            CREATE TABLE rollup_months AS
            SELECT date_trunc('month', "date") AS month, origin,
                   summary_agg(delay, CAST(NULL AS ddsketch(10000))) AS delays,
                   summary_agg(destination, CAST(NULL AS hll(12))) AS destinations
            FROM rollup_events GROUP BY 1, 2""";
    private static final String FROM_ROLLUP = "SELECT origin, summary_quantile(summary_merge(delays), 0.99), summary_cardinality(summary_merge(destinations)) FROM rollup_months GROUP BY 1";
    private static final String FROM_RAW = "SELECT origin, approx_percentile(delay, 0.99), approx_distinct(destination) FROM rollup_events GROUP BY 1";
    private static final String EXACT =
            """
            WITH ranked AS (
                SELECT origin, delay, sum(count(*)) OVER (PARTITION BY origin ORDER BY delay) AS at_most, sum(count(*)) OVER (PARTITION BY origin) AS total
                FROM rollup_events WHERE delay IS NOT NULL GROUP BY 1, 2)
            SELECT origin, p99, destinations
            FROM (SELECT origin, min(delay) AS p99 FROM ranked WHERE total >= %s AND at_most > floor(0.99e0 * (total - 1)) GROUP BY 1)
            JOIN (SELECT origin, count(DISTINCT destination) AS destinations FROM rollup_events GROUP BY 1) USING (origin)""";

    @Override
    public String name()
    {
        return "rollup";
    }

    @Override
    public List<String> queryNames()
    {
        return List.copyOf(COPIES.keySet());
    }

    @Override
    public List<Comparison> run(Harness harness)
            throws IOException, InterruptedException, SQLException
    {
        Optional<Catalog> qfc = harness.plan().catalogs().stream().filter(Catalog::isQfc).findFirst();
        if (qfc.isEmpty()) {
            return List.of();
        }
        Catalog catalog = qfc.orElseThrow();
        harness.loader().load(catalog, Table.FLIGHTS);

        Comparison wall = new Comparison("rollup: wall time, ms", WAYS);
        Comparison cpu = new Comparison("rollup: CPU, ms", WAYS);
        Comparison errors = new Comparison("rollup: largest error at an airport, %", List.of("error"));
        for (String name : queryNames().stream().filter(harness.plan().selected()).toList()) {
            ListMultimap<String, QueryClient.Run> runs = ArrayListMultimap.create();
            SqlResult exact = measure(harness, catalog, name, runs);
            wall.add(name, medians(runs, Cost::wallMillis));
            cpu.add(name, medians(runs, Cost::cpuMillis));
            for (String way : WAYS) {
                double p99Error = largestErrorPercent(runs.get(way), exact, 1);
                double destinationsError = largestErrorPercent(runs.get(way), exact, 2);
                if (way.equals("rollup") && !(p99Error <= MAX_P99_ERROR_PERCENT && destinationsError <= MAX_DESTINATIONS_ERROR_PERCENT)) {
                    throw new CommandException("the rollup of %s is past its error bounds: %s%% in p99, %s%% in destinations".formatted(name, p99Error, destinationsError));
                }
                errors.add("%s, p99, %s".formatted(name, way), p99Error);
                errors.add("%s, destinations, %s".formatted(name, way), destinationsError);
            }
        }
        return List.of(wall, cpu, errors);
    }

    /// Fills `runs` with the measured runs of each way, and returns the exact answer.
    private static SqlResult measure(Harness harness, Catalog catalog, String name, ListMultimap<String, QueryClient.Run> runs)
            throws IOException, InterruptedException, SQLException
    {
        QueryClient client = harness.client();
        int copies = requireNonNull(COPIES.get(name));
        SqlResult exact;
        try (var _ = new Progress("Building %s and its rollup".formatted(name))) {
            dropTables(client, catalog);
            client.execute(catalog, EVENTS.formatted(copies));
            client.execute(catalog, MONTHS);
            exact = client.execute(catalog, EXACT.formatted(MIN_FLIGHTS * copies));
        }
        Rounds rounds = harness.plan().rounds();
        try (var _ = new Progress("rollup: " + name)) {
            for (int round = -rounds.warmups(); round < rounds.runs(); round++) {
                for (String way : round % 2 == 0 ? WAYS : WAYS.reversed()) {
                    QueryClient.Run run = client.measure(catalog, way.equals("rollup") ? FROM_ROLLUP : FROM_RAW);
                    if (round >= 0) {
                        runs.put(way, run);
                    }
                }
            }
        }
        dropTables(client, catalog);
        return exact;
    }

    private static void dropTables(QueryClient client, Catalog catalog)
            throws SQLException
    {
        client.execute(catalog, "DROP TABLE IF EXISTS rollup_events");
        client.execute(catalog, "DROP TABLE IF EXISTS rollup_months");
    }

    private static double[] medians(ListMultimap<String, QueryClient.Run> runs, ToDoubleFunction<Cost> figure)
    {
        return WAYS.stream()
                .mapToDouble(way -> Quantiles.median().compute(runs.get(way).stream().map(QueryClient.Run::cost).mapToDouble(figure).toArray()))
                .toArray();
    }

    /// An airport that is missing from an answer counts as zero.
    private static double largestErrorPercent(List<QueryClient.Run> runs, SqlResult exact, int column)
    {
        Map<Object, Double> truths = byOrigin(exact, column);
        return runs.stream()
                .map(run -> byOrigin(run.result(), column))
                .flatMap(answers -> truths.entrySet().stream().map(truth -> 100 * Math.abs(answers.getOrDefault(truth.getKey(), 0.0) / truth.getValue() - 1)))
                .max(Double::compare)
                .orElseThrow();
    }

    private static Map<Object, Double> byOrigin(SqlResult result, int column)
    {
        return result.rows().stream().collect(toImmutableMap(row -> requireNonNull(row.getFirst()), row -> ((Number) requireNonNull(row.get(column))).doubleValue()));
    }
}
