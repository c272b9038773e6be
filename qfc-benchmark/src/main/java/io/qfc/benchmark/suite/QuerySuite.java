package io.qfc.benchmark.suite;

import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Query;
import io.qfc.tools.sql.SqlScript;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/// Wall time and CPU of fixed queries.
///
/// @param repeats how many times the usual rounds it takes
record QuerySuite(String name, String title, List<Query> queries, int repeats, boolean mayBeProfiled)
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
        List<Comparison> comparisons = harness.loadAndMeasure(name, selected, harness.plan().rounds().times(repeats)).wallAndCpu(name);
        comparisons.getFirst().withHeadline(Comparison.GEOMETRIC_MEAN, title + ", wall time");
        return comparisons;
    }
}
