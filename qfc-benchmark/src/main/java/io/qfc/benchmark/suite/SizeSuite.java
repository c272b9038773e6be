package io.qfc.benchmark.suite;

import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Table;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/// Bytes on disk, metadata included.
final class SizeSuite
        implements TableSuite
{
    @Override
    public String name()
    {
        return "size";
    }

    @Override
    public List<Comparison> run(Harness harness)
            throws IOException, InterruptedException, SQLException
    {
        List<Catalog> catalogs = harness.plan().catalogs();
        Comparison byTable = new Comparison("size: by table, kB", harness.plan().catalogNames());
        Comparison byDataSet = new Comparison("size: by data set, kB", harness.plan().catalogNames());
        for (Table table : selectedTables(harness)) {
            double[] kilobytes = new double[catalogs.size()];
            for (int catalog = 0; catalog < kilobytes.length; catalog++) {
                kilobytes[catalog] = harness.loader().load(catalogs.get(catalog), table) / 1e3;
            }
            byTable.add(table.tableName(), kilobytes);
            byDataSet.add(table.dataSet(), kilobytes);
        }
        return List.of(byTable, byDataSet);
    }
}
