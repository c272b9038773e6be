package io.qfc.benchmark.suite;

import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Cost;
import io.qfc.benchmark.harness.Harness;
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
        return List.of(harness.loadAndMeasure(name(), queries).medians("decode: scan CPU, ms", Cost::scanCpuMillis).withGeometricMean());
    }
}
