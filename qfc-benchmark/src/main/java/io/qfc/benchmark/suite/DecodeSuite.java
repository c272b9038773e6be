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

import static java.util.stream.Collectors.joining;

/// The cost of decoding every value of a table: the scan's CPU under a checksum of each column.
final class DecodeSuite
        implements TableSuite
{
    /// A small table takes some milliseconds, so a steady figure needs more rounds than a query does.
    private static final int REPEATS = 3;

    @Override
    public String name()
    {
        return "decode";
    }

    @Override
    public List<Table> tables()
    {
        return List.of(Table.LINEITEM, Table.ORDERS, Table.FLIGHTS);
    }

    /// Every byte comes from the file in the first comparison; in the second, qfc's segment cache has it.
    @Override
    public List<Comparison> run(Harness harness)
            throws IOException, InterruptedException, SQLException
    {
        List<Query> queries = new ArrayList<>();
        for (Table table : selectedTables(harness)) {
            String noRows = harness.loader().sourceQuery(table) + " LIMIT 0";
            String checksums = harness.client().execute(harness.plan().catalogs().getFirst(), noRows).columns().stream()
                    .map("checksum(\"%s\")"::formatted)
                    .collect(joining(", "));
            queries.add(Query.of(table.tableName(), "SELECT %s FROM %s".formatted(checksums, table.tableName())));
        }
        List<Comparison> comparisons = new ArrayList<>();
        for (boolean cached : harness.plan().catalogs().stream().anyMatch(Catalog::isQfc) ? List.of(false, true) : List.of(true)) {
            List<Catalog> catalogs = harness.plan().catalogs().stream()
                    .map(catalog -> catalog.isQfc() ? catalog.withSessionProperty("segment_cache_enabled", Boolean.toString(cached)) : catalog)
                    .toList();
            Measurements measurements = harness.loadAndMeasure(name(), queries, harness.plan().rounds().times(REPEATS), catalogs);
            String cache = cached ? "on" : "off";
            comparisons.add(measurements.medians("decode: scan CPU with the segment cache %s, ms".formatted(cache), Cost::scanCpuMillis)
                    .withGeometricMean()
                    .withHeadline(Comparison.GEOMETRIC_MEAN, "Full decode, CPU, cache " + cache));
        }
        return comparisons;
    }
}
