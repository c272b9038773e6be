package io.qfc.benchmark.suite;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.math.Quantiles;
import io.qfc.benchmark.harness.Answers;
import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Clients;
import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Plan;
import io.qfc.benchmark.harness.Query;
import io.qfc.benchmark.harness.Rounds;
import io.qfc.tools.console.Progress;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/// Throughput when eight clients refresh dashboards at once, on one catalog at a time.
///
/// A round is a fixed list of queries, from which each client takes the next when it is free. So every catalog does
/// the same work, which a round of fixed time would not ensure.
///
/// @param resultCache whether qfc may use what it has computed for an earlier query
record ClientsSuite(List<Query> queries, boolean resultCache)
        implements WorkloadSuite
{
    private static final int CLIENTS = 8;
    private static final int REFRESHES_PER_ROUND = 2;
    /// A round is long, and is already a sum over many queries.
    private static final int ROUNDS_DIVISOR = 3;

    @Override
    public String name()
    {
        return resultCache ? "clients_repeated" : "clients";
    }

    @Override
    public boolean reusesResults()
    {
        return resultCache;
    }

    @Override
    public List<Comparison> run(Harness harness)
            throws IOException, InterruptedException, SQLException
    {
        Plan plan = harness.plan();
        List<Query> selected = plan.select(queries);
        List<Catalog> catalogs = plan.catalogsFor(selected).stream().map(catalog -> resultCache ? catalog.withResultCache() : catalog).toList();
        if (catalogs.isEmpty()) {
            return List.of();
        }
        harness.loader().loadFor(selected, catalogs);

        // However few queries were selected, each client gets one
        int refreshes = Math.max(REFRESHES_PER_ROUND, Math.ceilDiv(CLIENTS, selected.size()));
        List<Query> round = Collections.nCopies(refreshes, selected).stream().flatMap(List::stream).toList();
        Rounds rounds = plan.rounds().dividedBy(ROUNDS_DIVISOR);
        Answers answers = new Answers();
        runRounds(harness, "warm-up", rounds.warmups(), round, catalogs, answers);
        harness.startProfile(name());
        ListMultimap<String, Double> roundMillis = runRounds(harness, "run", rounds.runs(), round, catalogs, answers);
        harness.stopProfile(name());

        List<String> names = Lists.transform(catalogs, Catalog::name);
        double[] medians = names.stream().mapToDouble(catalog -> Quantiles.median().compute(roundMillis.get(catalog))).toArray();
        String cacheLabel = resultCache ? ", result cache on" : "";
        String row = "%s queries".formatted(round.size());
        Comparison wall = new Comparison("%s: wall time of a round by %s clients%s, ms".formatted(name(), CLIENTS, cacheLabel), names);
        wall.add(row, medians);
        Comparison throughput = new Comparison(name() + ": throughput" + cacheLabel, List.of("queries a second"));
        for (int catalog = 0; catalog < names.size(); catalog++) {
            throughput.add(names.get(catalog), 1000 * round.size() / medians[catalog]);
        }
        return List.of(wall.withHeadline(row, "Eight clients, queries a second" + cacheLabel), throughput);
    }

    /// Returns the wall time of each round, by the catalog's name. The catalogs take turns to go first.
    private ListMultimap<String, Double> runRounds(Harness harness, String label, int count, List<Query> round, List<Catalog> catalogs, Answers answers)
            throws InterruptedException
    {
        ListMultimap<String, Double> roundMillis = ArrayListMultimap.create();
        List<Catalog> order = new ArrayList<>(catalogs);
        for (int number = 1; number <= count; number++) {
            for (Catalog catalog : order) {
                try (var _ = new Progress("%s: %s %s of %s in %s".formatted(name(), label, number, count, catalog.name()))) {
                    roundMillis.put(catalog.name(), timeRound(harness, round, catalog, answers));
                }
            }
            Collections.rotate(order, 1);
        }
        return roundMillis;
    }

    private static double timeRound(Harness harness, List<Query> round, Catalog catalog, Answers answers)
            throws InterruptedException
    {
        Queue<Query> waiting = new ConcurrentLinkedQueue<>(round);
        long start = System.nanoTime();
        Clients.run(harness, harness.plan().schema(), CLIENTS, (client, _) -> {
            client.setSessionPropertiesOf(catalog);
            for (Query query = waiting.poll(); query != null; query = waiting.poll()) {
                answers.check(query.answerName(), catalog.name(), client.execute(catalog, query.sql().apply(catalog)));
            }
        });
        return (System.nanoTime() - start) / 1e6;
    }
}
