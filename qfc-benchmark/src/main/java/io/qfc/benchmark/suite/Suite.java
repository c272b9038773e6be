package io.qfc.benchmark.suite;

import com.google.common.collect.ImmutableMap;
import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Query;
import io.qfc.benchmark.harness.Rounds;
import io.qfc.benchmark.harness.Table;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

import static io.qfc.benchmark.suite.QuerySuite.script;

/// A group of measurements that is reported together.
public interface Suite
{
    /// Every suite, in the order they run.
    static List<Suite> all()
    {
        // Most of a short query's time is in engine code that runs once a query, which takes hundreds of queries to be compiled
        UnaryOperator<Rounds> ofShortQueries = rounds -> rounds.times(3);
        UnaryOperator<Rounds> ofLongQueries = rounds -> rounds.dividedBy(2);

        List<Query> tools = script("tools.sql");
        List<Query> events = script("events.sql");
        List<Query> eventsX10 = events.stream().map(query -> query.replacing(Table.EVENTS, Table.EVENTS_X10.tableName())).toList();
        Set<String> notAggregations = Set.of("newest", "one_user");
        List<Query> aggregations = events.stream().filter(query -> !notAggregations.contains(query.name())).toList();
        List<Query> dashboards = Stream.concat(events.stream(), tools.stream()).toList();
        List<Query> aggregationsX10 = eventsX10.stream().filter(query -> !notAggregations.contains(query.name())).toList();
        return List.of(
                QuerySuite.of("dashboard", "Dashboard queries", script("dashboard.sql")).withRounds(ofShortQueries),
                QuerySuite.of("holdout", "Held-out dashboard queries", script("holdout.sql")).withRounds(ofShortQueries).neverProfiled(),
                QuerySuite.of("tpch", "TPC-H", TpchQueries.read()),
                new JoinPushdownSuite("tpch_joins", TpchQueries.read()),
                QuerySuite.of("tools", "Queries of BI tools", tools),
                QuerySuite.of("tools_holdout", "Held-out queries of BI tools", script("tools_holdout.sql")).neverProfiled(),
                QuerySuite.of("star", "Star schema joins", script("star.sql")),
                QuerySuite.of("star_holdout", "Held-out joins", script("star_holdout.sql")).neverProfiled(),
                QuerySuite.of("events", "Events", events).withRounds(ofShortQueries),
                new ClientsSuite(dashboards, false),
                new ClientsSuite(dashboards, true),
                QuerySuite.of("events_x10", "Ten times the events", eventsX10).withRounds(ofLongQueries).onlyWhenNamed(),
                // No group fits in one byte, so qfc declines the groupings, as it does on a large cluster
                QuerySuite.of("events_declined", "Ten times, not pushed", aggregationsX10)
                        .withQfc(qfc -> qfc.withSessionProperty("aggregation_max_memory", "1B"))
                        .withRounds(ofLongQueries)
                        .onlyWhenNamed(),
                new EventRollupsSuite(aggregations),
                new RepeatedSuite(aggregations),
                new LongFeedSuite(events),
                new CommitsSuite(events),
                new DuckDbSuite(ImmutableMap.of("dashboard", script("dashboard.sql"), "tpch", TpchQueries.read(), "star", script("star.sql"), "events", events)),
                new RollupSuite(),
                new DecodeSuite(),
                new Version1Suite(),
                new ChangeSuite(),
                new SizeSuite(),
                new LoadSuite(),
                new ReadFilesSuite(),
                new GrowthSuite(),
                new SoakSuite(script("dashboard.sql")));
    }

    String name();

    /// The names by which `--query` picks parts of this suite.
    List<String> queryNames();

    /// False for a suite whose worth is that nobody has tuned for it.
    default boolean mayBeProfiled()
    {
        return true;
    }

    /// False for a suite so long that it runs only when it is named.
    default boolean runsByDefault()
    {
        return true;
    }

    /// True for a suite whose queries are answered from rollups or from the result cache, and so are not first-time figures.
    default boolean reusesResults()
    {
        return false;
    }

    /// What the server's JVM needs for this suite.
    default List<String> serverOptions()
    {
        return List.of();
    }

    /// Measures the queries that the harness's plan selects, of which there is at least one.
    List<Comparison> run(Harness harness)
            throws IOException, InterruptedException, SQLException;
}
