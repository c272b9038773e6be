package io.qfc.benchmark.suite;

import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Table;

import java.util.List;

/// A suite with one measurement for each of some tables, which `--query` picks by table name.
interface TableSuite
        extends Suite
{
    default List<Table> tables()
    {
        return Table.originals();
    }

    default List<Table> selectedTables(Harness harness)
    {
        return tables().stream().filter(table -> harness.plan().selected().test(table.tableName())).toList();
    }

    @Override
    default List<String> queryNames()
    {
        return tables().stream().map(Table::tableName).toList();
    }
}
