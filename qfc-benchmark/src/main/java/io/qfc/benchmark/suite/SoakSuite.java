package io.qfc.benchmark.suite;

import io.qfc.benchmark.harness.Answers;
import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Clients;
import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Query;
import io.qfc.benchmark.harness.Table;
import io.qfc.tools.console.Progress;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/// Sixteen clients repeat the dashboard's queries for ten minutes, beside a writer. It rewrites rows of their tables
/// with the same values, so any answer that differs from the first has mixed two snapshots.
record SoakSuite(List<Query> queries)
        implements WorkloadSuite
{
    private static final String SCHEMA = "soak";
    private static final int READERS = 16;
    private static final int SAMPLES = 10;
    private static final int SAMPLE_MILLIS = 60_000;
    private static final int WRITES_BETWEEN_CLEAN_UPS = 10;

    @Override
    public String name()
    {
        return "soak";
    }

    /// Otherwise the engine remembers every query for fifteen minutes, which would hide a leak.
    @Override
    public List<String> serverOptions()
    {
        return List.of("-Dquery.min-expire-age=10s");
    }

    @Override
    public List<Comparison> run(Harness harness)
            throws IOException, InterruptedException, SQLException
    {
        Catalog qfc = harness.plan().qfc();
        List<Query> selected = harness.plan().select(queries);
        List<Table> tables = selected.stream().flatMap(query -> query.tables(qfc).stream()).distinct().toList();
        copy(harness, tables);

        Answers answers = new Answers();
        AtomicLong reads = new AtomicLong();
        AtomicLong writes = new AtomicLong();
        AtomicBoolean running = new AtomicBoolean(true);
        Comparison report = new Comparison("soak: %s clients and a writer".formatted(READERS), List.of(qfc.name()));
        try (var _ = new Progress("Running %s clients and a writer".formatted(READERS))) {
            Clients.run(harness, SCHEMA, READERS + 2, (client, number) -> {
                for (int step = 1; running.get(); step++) {
                    if (number < READERS) {
                        Query query = selected.get((number + step) % selected.size());
                        answers.check(query.name(), qfc.name(), client.execute(qfc, query.sql().apply(qfc)));
                        reads.incrementAndGet();
                    }
                    else if (number == READERS) {
                        client.execute(qfc, write(tables.get(step % tables.size()), step / tables.size()));
                        writes.incrementAndGet();
                    }
                    else {
                        Thread.sleep(harness.plan().scaled(SAMPLE_MILLIS));
                        report.add("live heap at %s/%s, MB".formatted(step, SAMPLES), harness.liveHeapBytes() / 1e6);
                        running.set(step < SAMPLES);
                    }
                }
            });
        }
        report.add("queries", reads.get());
        report.add("writes", writes.get());
        harness.client().execute(qfc, "DROP SCHEMA %s CASCADE".formatted(SCHEMA));
        return List.of(report);
    }

    private static void copy(Harness harness, List<Table> tables)
            throws IOException, InterruptedException, SQLException
    {
        Catalog qfc = harness.plan().qfc();
        harness.client().execute(qfc, "DROP SCHEMA IF EXISTS %s CASCADE".formatted(SCHEMA));
        harness.client().execute(qfc, "CREATE SCHEMA " + SCHEMA);
        for (Table table : tables) {
            harness.loader().load(qfc, table);
            harness.client().execute(qfc, qfc.createTableAs(SCHEMA + "." + table.tableName(), "TABLE " + table.tableName()));
        }
    }

    private static String write(Table table, int round)
    {
        if (round % WRITES_BETWEEN_CLEAN_UPS == WRITES_BETWEEN_CLEAN_UPS - 1) {
            return "ALTER TABLE %s EXECUTE optimize(file_size_threshold => '1MB')".formatted(table.tableName());
        }
        String column = switch (table) {
            case LINEITEM -> "l_partkey";
            case PART -> "p_partkey";
            case FLIGHTS -> "distance";
            default -> throw new IllegalArgumentException("the dashboard does not read " + table);
        };
        return "UPDATE %1$s SET %2$s = %2$s WHERE %2$s = %3$s".formatted(table.tableName(), column, 100 + round);
    }
}
