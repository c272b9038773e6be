package io.qfc.benchmark.suite;

import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Harness;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/// A group of measurements that is reported together.
public interface Suite
{
    /// Every suite, in the order they run.
    static List<Suite> all()
    {
        // Most of a short query's time is in engine code that runs once a query, which takes hundreds of queries to be compiled
        int shortQueryRepeats = 3;
        return List.of(
                new QuerySuite("dashboard", "Dashboard queries", QuerySuite.script("dashboard.sql"), shortQueryRepeats, true),
                new QuerySuite("holdout", "Held-out dashboard queries", QuerySuite.script("holdout.sql"), shortQueryRepeats, false),
                new QuerySuite("tpch", "TPC-H", TpchQueries.read(), 1, true),
                new RollupSuite(),
                new DecodeSuite(),
                new Version1Suite(),
                new ChangeSuite(),
                new SizeSuite(),
                new LoadSuite(),
                new GrowthSuite(),
                new SoakSuite(QuerySuite.script("dashboard.sql")));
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

    /// What the server's JVM needs for this suite.
    default List<String> serverOptions()
    {
        return List.of();
    }

    /// Measures the queries that the harness's plan selects, of which there is at least one.
    List<Comparison> run(Harness harness)
            throws IOException, InterruptedException, SQLException;
}
