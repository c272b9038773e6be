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
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

import static java.util.Objects.requireNonNull;

/// Queries on events that reached qfc in many small commits, in turns with the same queries on the same rows loaded at once.
///
/// The peers always read the table that was loaded at once. A feed would slow them too, and so hide what it costs qfc.
record CommitsSuite(List<Query> queries)
        implements WorkloadSuite
{
    private static final String FED_TABLE = "events_commits";
    private static final String UNTENDED_TABLE = "events_untended";
    private static final int COMMITS = 1500;
    private static final int SECONDS_AFTER_FEED = 30;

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
        Comparison feedReport = feed(harness, commits);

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

    /// The feed with upkeep runs between two without, so that a server which is still warming up favours neither.
    private Comparison feed(Harness harness, int commits)
            throws IOException, InterruptedException, SQLException
    {
        Catalog qfc = harness.plan().qfc();
        Catalog untended = qfc.withTableProperty("auto_optimize", "false");
        double millisBefore = Feed.create(harness, untended, UNTENDED_TABLE, commits).run(harness.client());
        double millisWithUpkeep = Feed.create(harness, qfc, FED_TABLE, commits).run(harness.client());
        TimeUnit.SECONDS.sleep(harness.plan().scaled(SECONDS_AFTER_FEED));
        Health with = Health.of(harness, FED_TABLE);
        double millisAfter = Feed.create(harness, untended, UNTENDED_TABLE, commits).run(harness.client());
        Health without = Health.of(harness, UNTENDED_TABLE);

        Comparison report = new Comparison("%s: a feed of %s commits".formatted(name(), commits), List.of("without upkeep", "with upkeep"));
        report.add("median INSERT, ms", (millisBefore + millisAfter) / 2, millisWithUpkeep);
        report.add("median INSERT against the later feed alone, ms", millisAfter, millisWithUpkeep);
        report.add("data files", without.fileCount(), with.fileCount());
        report.add("live data, MB", without.liveBytes() / 1e6, with.liveBytes() / 1e6);
        report.add("data written, MB", without.writtenBytes() / 1e6, with.writtenBytes() / 1e6);
        return report;
    }

    /// No snapshot expires here, so all that was written is still stored.
    private record Health(long fileCount, long liveBytes, long writtenBytes)
    {
        static Health of(Harness harness, String table)
                throws SQLException
        {
            String sql = "SELECT file_count, total_size, total_size + history_size FROM system.table_health WHERE schema_name = current_schema AND table_name = '%s'".formatted(table);
            List<Long> values = Lists.transform(harness.client().execute(harness.plan().qfc(), sql).rows().getFirst(), value -> (Long) requireNonNull(value));
            return new Health(values.get(0), values.get(1), values.get(2));
        }
    }
}
