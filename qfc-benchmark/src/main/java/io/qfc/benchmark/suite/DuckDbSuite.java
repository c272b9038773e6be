package io.qfc.benchmark.suite;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.math.DoubleMath;
import com.google.common.math.Quantiles;
import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.DuckDb;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Query;
import io.qfc.benchmark.harness.QueryClient;
import io.qfc.benchmark.harness.Rounds;
import io.qfc.benchmark.harness.Table;
import io.qfc.tools.console.CommandException;
import io.qfc.tools.console.Progress;
import io.qfc.tools.sql.SqlResult;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// The suites whose SQL is portable, in qfc and in DuckDB, which take turns with each query.
///
/// @param suites their queries by their names
record DuckDbSuite(Map<String, List<Query>> suites)
        implements WorkloadSuite
{
    /// Trino rounds the average or the quotient of decimals to their scale, and DuckDB does not.
    private static final double TOLERANCE = 0.001;

    @Override
    public String name()
    {
        return "duckdb";
    }

    @Override
    public List<Query> queries()
    {
        return suites.values().stream().flatMap(List::stream).toList();
    }

    /// Two suites may each have a query of one name, which then selects both.
    @Override
    public List<String> queryNames()
    {
        return queries().stream().map(Query::name).distinct().toList();
    }

    @Override
    public List<Comparison> run(Harness harness)
            throws IOException, InterruptedException, SQLException
    {
        List<Comparison> comparisons = new ArrayList<>();
        try (DuckDb duckDb = new DuckDb(harness)) {
            for (Map.Entry<String, List<Query>> suite : suites.entrySet()) {
                List<Query> selected = harness.plan().select(suite.getValue());
                if (!selected.isEmpty()) {
                    comparisons.add(measure(harness, duckDb, suite.getKey(), selected));
                }
            }
        }
        return comparisons;
    }

    private Comparison measure(Harness harness, DuckDb duckDb, String suite, List<Query> queries)
            throws IOException, InterruptedException, SQLException
    {
        Catalog qfc = harness.plan().qfc();
        for (Table table : queries.stream().flatMap(query -> query.tables(qfc).stream()).toList()) {
            duckDb.copy(table);
        }

        ListMultimap<Query, Double> qfcMillis = ArrayListMultimap.create();
        ListMultimap<Query, Double> duckDbMillis = ArrayListMultimap.create();
        Rounds rounds = harness.plan().rounds();
        try (var _ = new Progress("%s: %s".formatted(name(), suite))) {
            for (int round = -rounds.warmups(); round < rounds.runs(); round++) {
                for (Query query : queries) {
                    String sql = query.sql().apply(qfc);
                    // The two take turns to go first.
                    Optional<TimedResult> early = round % 2 == 0 ? Optional.of(time(duckDb, sql)) : Optional.empty();
                    QueryClient.Run ours = harness.client().measure(qfc, sql);
                    TimedResult theirs = early.isPresent() ? early.orElseThrow() : time(duckDb, sql);
                    if (round >= 0) {
                        duckDbMillis.put(query, theirs.wallMillis());
                        qfcMillis.put(query, ours.cost().wallMillis());
                    }
                    checkAlike(query, ours.result(), theirs.result());
                }
            }
        }

        Comparison report = new Comparison("%s: %s, wall time, ms".formatted(name(), suite), List.of("duckdb", qfc.name()));
        queries.forEach(query -> report.add(query.name(), Quantiles.median().compute(duckDbMillis.get(query)), Quantiles.median().compute(qfcMillis.get(query))));
        return report.withGeometricMean();
    }

    private record TimedResult(SqlResult result, double wallMillis) {}

    private static TimedResult time(DuckDb duckDb, String sql)
            throws SQLException
    {
        long start = System.nanoTime();
        SqlResult result = duckDb.execute(sql);
        return new TimedResult(result, (System.nanoTime() - start) / 1e6);
    }

    /// The two give values in different types, so this compares the number of rows and the total of their numbers.
    private static void checkAlike(Query query, SqlResult ours, SqlResult theirs)
    {
        if (ours.rows().size() != theirs.rows().size() || !DoubleMath.fuzzyEquals(total(ours), total(theirs), TOLERANCE * total(ours))) {
            throw new CommandException("answers to %s differ: qfc gave %s rows that total %s, and DuckDB %s that total %s"
                    .formatted(query.name(), ours.rows().size(), total(ours), theirs.rows().size(), total(theirs)));
        }
    }

    private static double total(SqlResult result)
    {
        return result.rows().stream().flatMap(List::stream).mapToDouble(value -> value instanceof Number number ? Math.abs(number.doubleValue()) : 0).sum();
    }
}
