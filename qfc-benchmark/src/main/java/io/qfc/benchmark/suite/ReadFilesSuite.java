package io.qfc.benchmark.suite;

import com.google.common.collect.ImmutableMap;
import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Cost;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Measurements;
import io.qfc.benchmark.harness.Query;
import io.qfc.benchmark.harness.Table;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/// Loads the flights into qfc from their Parquet file, in turns through a Hive catalog and with `read_files`.
final class ReadFilesSuite
        implements TableSuite
{
    private static final String SCRATCH_TABLE = "read_files_scratch";
    private static final String DROP = "DROP TABLE IF EXISTS " + SCRATCH_TABLE;

    @Override
    public String name()
    {
        return "read_files";
    }

    @Override
    public List<Table> tables()
    {
        return List.of(Table.FLIGHTS);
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
        Catalog qfc = harness.plan().qfc();
        Map<String, String> sources = ImmutableMap.of("read_files", harness.loader().flightsWithoutHive(), "hive", harness.loader().sourceQuery(Table.FLIGHTS));
        List<Query> queries = sources.entrySet().stream().map(source -> new Query(source.getKey(), List.of(DROP), catalog -> catalog.createTableAs(SCRATCH_TABLE, source.getValue()))).toList();
        Measurements measurements = harness.measure(name(), queries, harness.plan().rounds(), List.of(qfc));
        harness.client().execute(qfc, DROP);

        Comparison report = new Comparison("read_files: loading the flights from Parquet, ms", List.copyOf(sources.keySet()));
        report.add("wall time", measurements.median("read_files", qfc.name(), Cost::wallMillis), measurements.median("hive", qfc.name(), Cost::wallMillis));
        report.add("CPU", measurements.median("read_files", qfc.name(), Cost::cpuMillis), measurements.median("hive", qfc.name(), Cost::cpuMillis));
        return List.of(report);
    }
}
