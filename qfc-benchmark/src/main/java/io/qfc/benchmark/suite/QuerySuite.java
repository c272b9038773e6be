package io.qfc.benchmark.suite;

import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Query;
import io.qfc.tools.sql.SqlScript;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/// Wall time and CPU of fixed queries.
record QuerySuite(String name, List<Query> queries, boolean mayBeProfiled)
        implements Suite
{
    /// The statements of a resource, each named by the comment above it.
    static List<Query> script(String resourceName)
    {
        return SqlScript.read(QuerySuite.class, resourceName).stream()
                .map(entry -> Query.of(entry.title(), entry.sql()))
                .toList();
    }

    @Override
    public List<String> queryNames()
    {
        return queries.stream().map(Query::name).toList();
    }

    @Override
    public List<Comparison> run(Harness harness)
            throws IOException, InterruptedException, SQLException
    {
        List<Query> selected = queries.stream().filter(query -> harness.plan().selected().test(query.name())).toList();
        return harness.loadAndMeasure(name, selected).wallAndCpu(name);
    }
}
