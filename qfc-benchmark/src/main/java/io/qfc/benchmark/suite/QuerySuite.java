package io.qfc.benchmark.suite;

import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Plan;
import io.qfc.benchmark.harness.Query;
import io.qfc.benchmark.harness.Rounds;
import io.qfc.tools.sql.SqlScript;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;

import static java.util.function.UnaryOperator.identity;

/// Wall time and CPU of fixed queries, in the catalogs that can store their tables.
///
/// @param rounds makes the suite's rounds from the usual ones
/// @param qfcVariant makes the qfc catalog that is measured from the usual one
record QuerySuite(
        String name,
        String title,
        List<Query> queries,
        UnaryOperator<Rounds> rounds,
        UnaryOperator<Catalog> qfcVariant,
        boolean mayBeProfiled,
        boolean runsByDefault)
        implements Suite
{
    static QuerySuite of(String name, String title, List<Query> queries)
    {
        return new QuerySuite(name, title, queries, identity(), identity(), true, true);
    }

    /// The statements of a resource, each named by the comment above it.
    static List<Query> script(String resourceName)
    {
        return SqlScript.read(QuerySuite.class, resourceName).stream()
                .map(entry -> Query.of(entry.title(), entry.sql()))
                .toList();
    }

    QuerySuite withRounds(UnaryOperator<Rounds> newRounds)
    {
        return new QuerySuite(name, title, queries, newRounds, qfcVariant, mayBeProfiled, runsByDefault);
    }

    QuerySuite withQfc(UnaryOperator<Catalog> variant)
    {
        return new QuerySuite(name, title, queries, rounds, variant, mayBeProfiled, runsByDefault);
    }

    QuerySuite neverProfiled()
    {
        return new QuerySuite(name, title, queries, rounds, qfcVariant, false, runsByDefault);
    }

    QuerySuite onlyWhenNamed()
    {
        return new QuerySuite(name, title, queries, rounds, qfcVariant, mayBeProfiled, false);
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
        Plan plan = harness.plan();
        List<Query> selected = plan.select(queries);
        List<Catalog> catalogs = plan.catalogsFor(selected).stream().map(catalog -> catalog.isQfc() ? qfcVariant.apply(catalog) : catalog).toList();
        if (catalogs.isEmpty()) {
            return List.of();
        }
        List<Comparison> comparisons = harness.loadAndMeasure(name, selected, rounds.apply(plan.rounds()), catalogs).wallAndCpu(name);
        comparisons.getFirst().withHeadline(Comparison.GEOMETRIC_MEAN, title + ", wall time");
        return comparisons;
    }
}
