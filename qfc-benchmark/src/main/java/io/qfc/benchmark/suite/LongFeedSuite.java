package io.qfc.benchmark.suite;

import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Clients;
import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Cost;
import io.qfc.benchmark.harness.Feed;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Measurements;
import io.qfc.benchmark.harness.Plan;
import io.qfc.benchmark.harness.Query;
import io.qfc.benchmark.harness.Table;
import io.qfc.tools.console.Progress;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.TimeUnit;

import static java.util.Objects.requireNonNull;

/// What ten times the commits of [CommitsSuite] do to planning, to the server's memory and to the number of files.
///
/// @param queries on the events
record LongFeedSuite(List<Query> queries)
        implements WorkloadSuite
{
    private static final String FED_TABLE = "events_long_feed";
    private static final int COMMITS = 15_000;
    private static final int WRITERS = 2;
    private static final int SECONDS_AFTER_FEED = 30;

    @Override
    public String name()
    {
        return FED_TABLE;
    }

    /// Trino would otherwise remember each query and each task for a quarter of an hour, and that would be most of the heap.
    @Override
    public List<String> serverOptions()
    {
        return List.of("-Dquery.min-expire-age=10s", "-Dtask.info.max-age=10s");
    }

    @Override
    public List<Comparison> run(Harness harness)
            throws IOException, InterruptedException, SQLException
    {
        int commits = Math.max(10, harness.plan().scaled(COMMITS));
        Feed feed = Feed.create(harness, harness.plan().qfc(), FED_TABLE, commits);
        State early = feedAndMeasure(harness, feed, 0, commits / 10);
        State late = feedAndMeasure(harness, feed, commits / 10, commits);

        Comparison report = new Comparison(name() + ": after so many commits", List.of(String.valueOf(commits / 10), String.valueOf(commits)));
        report.add("data files", early.fileCount(), late.fileCount());
        report.add("planning, ms", early.planningMillis(), late.planningMillis());
        report.add("live heap, MB", early.heapBytes() / 1e6, late.heapBytes() / 1e6);
        return List.of(report);
    }

    private State feedAndMeasure(Harness harness, Feed feed, int firstCommit, int endCommit)
            throws IOException, InterruptedException, SQLException
    {
        Plan plan = harness.plan();
        Catalog qfc = plan.qfc();
        try (var _ = new Progress("Making commits %s to %s".formatted(firstCommit + 1, endCommit))) {
            Clients.run(harness, plan.schema(), WRITERS, (client, writer) -> {
                for (int commit = firstCommit + writer; commit < endCommit; commit += WRITERS) {
                    client.execute(qfc, feed.insert(commit));
                }
            });
        }
        TimeUnit.SECONDS.sleep(plan.scaled(SECONDS_AFTER_FEED));

        List<Query> fed = plan.select(queries).stream().map(query -> query.replacing(Table.EVENTS, FED_TABLE)).toList();
        Measurements measurements = harness.measure(name(), fed, plan.rounds(), List.of(qfc));
        double planningMillis = fed.stream().mapToDouble(query -> measurements.median(query.name(), qfc.name(), Cost::planningMillis)).average().orElseThrow();
        long fileCount = (long) requireNonNull(harness.client().execute(qfc, "SELECT count(*) FROM \"%s$files\"".formatted(FED_TABLE)).rows().getFirst().getFirst());
        return new State(fileCount, planningMillis, harness.liveHeapBytes());
    }

    private record State(long fileCount, double planningMillis, long heapBytes) {}
}
