package io.qfc.benchmark.suite;

import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Cost;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Measurements;
import io.qfc.benchmark.harness.Plan;
import io.qfc.benchmark.harness.Query;
import io.qfc.benchmark.harness.Table;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Aggregations of the events where qfc's table declares two rollups, at both sizes, and what those rollups add to a load.
/// The peers have no such thing, and read their usual tables.
record EventRollupsSuite(List<Query> queries)
        implements WorkloadSuite
{
    private static final String ROLLUPS = "ARRAY['count(*), sum(amount), avg(latency_ms) BY day(ts), country, device, status', 'count(*) BY url']";
    private static final String SCRATCH_TABLE = "load_scratch";
    private static final String DROP_SCRATCH = "DROP TABLE IF EXISTS " + SCRATCH_TABLE;

    @Override
    public String name()
    {
        return "events_rollups";
    }

    @Override
    public boolean reusesResults()
    {
        return true;
    }

    @Override
    public List<Comparison> run(Harness harness)
            throws IOException, InterruptedException, SQLException
    {
        Plan plan = harness.plan();
        Catalog qfc = plan.qfc();
        Catalog withRollups = qfc.withTableProperty("rollups", ROLLUPS);
        List<Query> selected = plan.select(queries);
        List<Catalog> catalogs = plan.catalogsFor(selected);
        for (Table table : List.of(Table.EVENTS, Table.EVENTS_X10)) {
            for (Catalog catalog : catalogs) {
                harness.loader().load(catalog, table);
            }
            harness.loader().create(withRollups, rolledUp(table), "SELECT * FROM " + table.tableName());
        }

        List<Query> large = selected.stream().map(query -> on(Table.EVENTS_X10, query, query.name())).toList();
        List<Query> small = selected.stream().map(query -> on(Table.EVENTS, query, query.name() + " of a tenth")).toList();
        Measurements measurements = harness.measure(name(), Stream.concat(large.stream(), small.stream()).toList(), plan.rounds(), catalogs);
        List<Comparison> comparisons = new ArrayList<>(measurements.of(large).wallAndCpu(name()));
        comparisons.getFirst().withHeadline(Comparison.GEOMETRIC_MEAN, "Ten times the events, with rollups, wall time");

        Comparison growth = new Comparison(name() + ": qfc against itself, wall time, ms", List.of("events", "ten times"));
        for (int query = 0; query < large.size(); query++) {
            growth.add(
                    large.get(query).name(),
                    measurements.median(small.get(query).name(), qfc.name(), Cost::wallMillis),
                    measurements.median(large.get(query).name(), qfc.name(), Cost::wallMillis));
        }
        comparisons.add(growth.withGeometricMean());
        comparisons.add(measureLoads(harness, withRollups));
        return comparisons;
    }

    private static Query on(Table table, Query query, String name)
    {
        Query rolledUp = query.replacing(Table.EVENTS, rolledUp(table));
        Query plain = query.replacing(Table.EVENTS, table.tableName());
        return new Query(name, List.of(), catalog -> (catalog.isQfc() ? rolledUp : plain).sql().apply(catalog));
    }

    private static String rolledUp(Table table)
    {
        return table.tableName() + "_rolled_up";
    }

    /// The rows come from qfc's own table, so that little of the time is the source's.
    private Comparison measureLoads(Harness harness, Catalog withRollups)
            throws IOException, InterruptedException, SQLException
    {
        Catalog qfc = harness.plan().qfc();
        String source = "SELECT * FROM " + Table.EVENTS.tableName();
        List<Query> loads = List.of(
                new Query("without", List.of(DROP_SCRATCH), _ -> qfc.createTableAs(SCRATCH_TABLE, source)),
                new Query("with", List.of(DROP_SCRATCH), _ -> withRollups.createTableAs(SCRATCH_TABLE, source)));
        Measurements times = harness.measure(name() + " load", loads, harness.plan().rounds().atMost(1, 5), List.of(qfc));

        Comparison load = new Comparison(name() + ": copying the events", List.of("without", "with"));
        load.add("wall time, ms", times.median("without", qfc.name(), Cost::wallMillis), times.median("with", qfc.name(), Cost::wallMillis));
        load.add("on disk, MB", harness.loader().create(qfc, SCRATCH_TABLE, source) / 1e6, harness.loader().create(withRollups, SCRATCH_TABLE, source) / 1e6);
        harness.client().execute(qfc, DROP_SCRATCH);
        return load;
    }
}
