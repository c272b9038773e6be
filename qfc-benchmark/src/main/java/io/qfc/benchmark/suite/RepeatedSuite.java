package io.qfc.benchmark.suite;

import com.google.common.collect.Lists;
import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Plan;
import io.qfc.benchmark.harness.Query;
import io.qfc.benchmark.harness.Table;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/// A dashboard that is refreshed while rows arrive: aggregations of ten times the events, with a small insert before each
/// round and qfc's result cache on. No table has a rollup.
record RepeatedSuite(List<Query> queries)
        implements WorkloadSuite
{
    private static final String TABLE = "events_repeated";
    private static final String INSERT = "INSERT INTO %s SELECT * FROM %s WHERE id < 8000".formatted(TABLE, Table.EVENTS.tableName());

    @Override
    public String name()
    {
        return TABLE;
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
        List<Query> selected = plan.select(queries);
        List<Catalog> catalogs = plan.catalogsFor(selected).stream().map(Catalog::withResultCache).toList();
        if (catalogs.isEmpty()) {
            return List.of();
        }
        for (Catalog catalog : catalogs) {
            harness.loader().load(catalog, Table.EVENTS);
            harness.loader().load(catalog, Table.EVENTS_X10);
            // The inserts must not change a table that other suites read.
            harness.loader().create(catalog, TABLE, "SELECT * FROM " + Table.EVENTS_X10.tableName());
        }
        List<Query> repeated = Lists.transform(selected, query -> query.replacing(Table.EVENTS, TABLE));
        List<Comparison> comparisons = harness.measure(name(), repeated, plan.rounds(), catalogs, Optional.of(INSERT)).wallAndCpu(name() + ", result cache on");
        comparisons.getFirst().withHeadline(Comparison.GEOMETRIC_MEAN, "Ten times the events, repeated, result cache on, wall time");
        for (Catalog catalog : catalogs) {
            harness.client().execute(catalog, "DROP TABLE " + TABLE);
        }
        return comparisons;
    }
}
