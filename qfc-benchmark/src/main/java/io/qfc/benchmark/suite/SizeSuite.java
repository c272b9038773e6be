package io.qfc.benchmark.suite;

import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Table;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Bytes on disk, metadata included; for qfc also with `compression = 'SMALL'`.
final class SizeSuite
        implements TableSuite
{
    private static final String SCRATCH_TABLE = "size_scratch";

    @Override
    public String name()
    {
        return "size";
    }

    @Override
    public List<Comparison> run(Harness harness)
            throws IOException, InterruptedException, SQLException
    {
        List<String> columns = new ArrayList<>(harness.plan().catalogNames());
        Optional<Catalog> qfc = harness.plan().catalogs().stream().filter(Catalog::isQfc).findFirst();
        qfc.ifPresent(_ -> columns.add("qfc SMALL"));
        Comparison byTable = new Comparison("size: by table, kB", columns);
        Comparison byDataSet = new Comparison("size: by data set, kB", columns);
        for (Table table : selectedTables(harness)) {
            List<Long> bytes = new ArrayList<>();
            for (Catalog catalog : harness.plan().catalogs()) {
                bytes.add(harness.loader().load(catalog, table));
            }
            if (qfc.isPresent()) {
                bytes.add(harness.loader().create(qfc.orElseThrow().withTableProperty("compression", "'SMALL'"), SCRATCH_TABLE, "TABLE " + table.tableName()));
                harness.client().execute(qfc.orElseThrow(), "DROP TABLE " + SCRATCH_TABLE);
            }
            double[] kilobytes = bytes.stream().mapToDouble(count -> count / 1e3).toArray();
            byTable.add(table.tableName(), kilobytes);
            byDataSet.add(table.dataSet(), kilobytes);
        }
        return List.of(byTable, byDataSet.withHeadline("TPC-H", "Bytes on disk, TPC-H"));
    }
}
