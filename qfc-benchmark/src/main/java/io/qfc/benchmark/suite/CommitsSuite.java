package io.qfc.benchmark.suite;

import com.google.common.collect.Lists;
import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Cost;
import io.qfc.benchmark.harness.Feed;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Measurements;
import io.qfc.benchmark.harness.Plan;
import io.qfc.benchmark.harness.Query;
import io.qfc.benchmark.harness.Table;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import static java.util.Objects.requireNonNull;

/// Queries on events that reached qfc in many small commits, in turns with the same queries on the same rows loaded at once.
///
/// The peers always read the table that was loaded at once. A feed would slow them too, and so hide what it costs qfc.
record CommitsSuite(List<Query> queries)
        implements WorkloadSuite
{
    private static final String FED_TABLE = "events_commits";
    private static final int COMMITS = 1500;

    @Override
    public String name()
    {
        return "events_commits";
    }

    @Override
    public List<Comparison> run(Harness harness)
            throws IOException, InterruptedException, SQLException
    {
        Plan plan = harness.plan();
        Catalog qfc = plan.qfc();
        List<Query> selected = plan.select(queries);
        List<Catalog> catalogs = plan.catalogsFor(selected);
        harness.loader().loadFor(selected, catalogs);

        int commits = plan.scaled(COMMITS);
        // The feed is a part of the measurement, so it runs every time, and just before the queries
        Comparison feedReport = describeFeed(harness, Feed.run(harness, qfc, FED_TABLE, commits));

        List<Query> fed = Lists.transform(selected, CommitsSuite::onFedTable);
        List<Query> atOnce = Lists.transform(selected, query -> query.reportedAs(query.name() + " at once"));
        Measurements measurements = harness.measure(name(), Stream.concat(fed.stream(), atOnce.stream()).toList(), plan.rounds(), catalogs);

        List<Comparison> comparisons = new ArrayList<>(measurements.of(fed).wallAndCpu(name()));
        comparisons.getFirst().withHeadline(Comparison.GEOMETRIC_MEAN, "After %s commits, wall time".formatted(commits));
        comparisons.add(measurements.of(atOnce).medians(name() + ": the same rows loaded at once, wall time, ms", Cost::wallMillis).withGeometricMean());
        Comparison slowdown = new Comparison(name() + ": qfc against itself, wall time, ms", List.of("at once", "fed"));
        for (int query = 0; query < fed.size(); query++) {
            slowdown.add(
                    fed.get(query).name(),
                    measurements.median(atOnce.get(query).name(), qfc.name(), Cost::wallMillis),
                    measurements.median(fed.get(query).name(), qfc.name(), Cost::wallMillis));
        }
        comparisons.add(slowdown.withGeometricMean());
        comparisons.add(feedReport);
        return comparisons;
    }

    private static Query onFedTable(Query query)
    {
        Query fed = query.replacing(Table.EVENTS, FED_TABLE);
        return new Query(query.name(), query.preparation(), catalog -> (catalog.isQfc() ? fed : query).sql().apply(catalog));
    }

    private Comparison describeFeed(Harness harness, Feed feed)
            throws SQLException
    {
        Catalog qfc = harness.plan().qfc();
        Object files = harness.client().execute(qfc, "SELECT count(DISTINCT \"$path\") FROM " + FED_TABLE).rows().getFirst().getFirst();
        Comparison report = new Comparison(name() + ": the feed", List.of(qfc.name()));
        report.add("commits", feed.insertMillis().size());
        report.add("median INSERT, ms", feed.medianInsertMillis());
        report.add("data files", (long) requireNonNull(files));
        report.add("on disk, MB", feed.bytes() / 1e6);
        return report;
    }
}
