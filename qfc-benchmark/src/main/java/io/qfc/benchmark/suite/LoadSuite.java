package io.qfc.benchmark.suite;

import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Cost;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Measurements;
import io.qfc.benchmark.harness.Query;
import io.qfc.benchmark.harness.Table;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/// CREATE TABLE AS from the source of each table, into a scratch table. Every catalog pays the same for reading the source.
final class LoadSuite
        implements TableSuite
{
    private static final String SCRATCH_TABLE = "load_scratch";
    private static final String DROP = "DROP TABLE IF EXISTS " + SCRATCH_TABLE;

    @Override
    public String name()
    {
        return "load";
    }

    @Override
    public List<Comparison> run(Harness harness)
            throws IOException, InterruptedException, SQLException
    {
        List<Query> queries = new ArrayList<>();
        for (Table table : selectedTables(harness)) {
            String source = harness.loader().sourceQuery(table);
            queries.add(new Query(table.tableName(), List.of(DROP), catalog -> catalog.createTableAs(SCRATCH_TABLE, source)));
        }
        // A round takes as long as hundreds of queries
        Measurements measurements = harness.measure(name(), queries, harness.plan().rounds().atMost(1, 3));
        for (Catalog catalog : harness.plan().catalogs()) {
            harness.client().execute(catalog, DROP);
        }
        return List.of(
                measurements.medians("load: wall time by table, ms", Cost::wallMillis),
                measurements.summedMedians("load: wall time, ms", Cost::wallMillis, LoadSuite::dataSetOf).withHeadline("TPC-H", "Loading TPC-H, wall time"),
                measurements.summedMedians("load: CPU, ms", Cost::cpuMillis, LoadSuite::dataSetOf),
                measurements.summedMedians("load: CPU of that spent reading the source, ms", Cost::scanCpuMillis, LoadSuite::dataSetOf));
    }

    private static String dataSetOf(String tableName)
    {
        return Table.named(tableName).dataSet();
    }
}
