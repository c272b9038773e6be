package io.qfc.benchmark.suite;

import com.google.common.collect.Lists;
import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Clients;
import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Cost;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Measurements;
import io.qfc.benchmark.harness.Query;
import io.qfc.tools.console.Progress;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/// What grows with files, snapshots and tables. A large table is measured in turns with a small one, so that both meet the same JVM.
final class GrowthSuite
        implements Suite
{
    private static final String FILES = "files";
    private static final String SNAPSHOTS = "snapshots";
    private static final String TABLES = "tables";
    private static final int FEW_FILES = 100;
    /// These statements are so short that they take more rounds than a query to warm up and to measure.
    private static final int REPEATS = 10;

    @Override
    public String name()
    {
        return "growth";
    }

    @Override
    public List<String> queryNames()
    {
        return List.of(FILES, SNAPSHOTS, TABLES);
    }

    @Override
    public boolean runsByDefault()
    {
        return false;
    }

    @Override
    public List<Comparison> run(Harness harness)
            throws IOException, InterruptedException, SQLException
    {
        List<Comparison> comparisons = new ArrayList<>();
        recreateSchema(harness);
        if (harness.plan().selected().test(FILES)) {
            comparisons.add(measureFiles(harness, harness.plan().scaled(100_000)));
        }
        if (harness.plan().selected().test(SNAPSHOTS)) {
            comparisons.add(measureSnapshots(harness, harness.plan().scaled(10_000)));
        }
        if (harness.plan().selected().test(TABLES)) {
            recreateSchema(harness);
            comparisons.add(measureTables(harness, harness.plan().scaled(1000)));
        }
        recreateSchema(harness);
        return comparisons;
    }

    private static void recreateSchema(Harness harness)
            throws SQLException
    {
        for (Catalog catalog : harness.plan().catalogs()) {
            harness.client().execute(catalog, "DROP SCHEMA IF EXISTS growth CASCADE");
            harness.client().execute(catalog, "CREATE SCHEMA growth");
        }
    }

    /// Wall time includes the listing of splits, which the engine's planning time does not.
    private static Comparison measureFiles(Harness harness, int many)
            throws IOException, InterruptedException, SQLException
    {
        List<Query> queries = new ArrayList<>();
        for (int files : List.of(FEW_FILES, many)) {
            String table = "growth.files_" + queries.size();
            try (var _ = new Progress("Writing %s files".formatted(files))) {
                harness.client().execute(
                        harness.plan().qfc(),
                        "CREATE TABLE %s WITH (partitioning = ARRAY['device']) AS SELECT n / 10 AS device, n AS reading FROM TABLE(sequence(0, %s)) t(n)".formatted(table, 10L * files - 1));
            }
            queries.add(Query.of(files + " files", "SELECT reading FROM %s WHERE device = 42 AND reading > 424".formatted(table)));
        }
        return compare(harness, "growth: a selective query, ms", queries);
    }

    private static Comparison measureSnapshots(Harness harness, int many)
            throws IOException, InterruptedException, SQLException
    {
        Catalog qfc = harness.plan().qfc();
        harness.client().execute(qfc, "CREATE TABLE growth.old (id bigint)");
        try (var _ = new Progress("Making %s snapshots".formatted(many))) {
            Clients.run(harness, "growth", 4, (client, number) -> {
                for (int id = number; id < many; id += 4) {
                    client.execute(qfc, "INSERT INTO old VALUES " + id);
                }
            });
        }
        return compare(harness, "growth: one-row INSERT, ms", List.of(
                new Query("first commit", List.of("DROP TABLE IF EXISTS growth.fresh", "CREATE TABLE growth.fresh (id bigint)"), _ -> "INSERT INTO growth.fresh VALUES 1"),
                Query.of("after %s snapshots".formatted(many), "INSERT INTO growth.old VALUES 1")));
    }

    private static Comparison compare(Harness harness, String title, List<Query> queries)
            throws IOException, InterruptedException, SQLException
    {
        Catalog qfc = harness.plan().qfc();
        Measurements measurements = harness.measure("growth", queries, harness.plan().rounds().times(REPEATS), List.of(qfc));
        Comparison comparison = new Comparison(title, Lists.transform(queries, Query::name));
        comparison.add("planning", queries.stream().mapToDouble(query -> measurements.median(query.name(), qfc.name(), Cost::planningMillis)).toArray());
        comparison.add("wall time", queries.stream().mapToDouble(query -> measurements.median(query.name(), qfc.name(), Cost::wallMillis)).toArray());
        return comparison;
    }

    private static Comparison measureTables(Harness harness, int count)
            throws IOException, InterruptedException, SQLException
    {
        for (Catalog catalog : harness.plan().catalogs()) {
            try (var _ = new Progress("Creating %s tables in %s".formatted(count, catalog.name()))) {
                for (int table = 0; table < count; table++) {
                    harness.client().execute(catalog, "CREATE TABLE growth.t%s (id bigint, day date, name varchar, amount double)".formatted(table));
                }
            }
        }
        List<Query> queries = List.of(
                Query.of("names", "SHOW TABLES FROM growth"),
                Query.of("columns", "SELECT table_name, column_name, data_type FROM information_schema.columns WHERE table_schema = 'growth'"));
        return harness.measure("growth", queries, harness.plan().rounds()).medians("growth: listing %s tables, ms".formatted(count), Cost::wallMillis);
    }
}
