package io.qfc.benchmark.suite;

import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Cost;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Measurements;
import io.qfc.benchmark.harness.Query;
import io.qfc.benchmark.harness.Rounds;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/// Queries in qfc alone, in turns with join pushdown and without, to show any that it makes slower.
record JoinPushdownSuite(String name, List<Query> queries)
        implements WorkloadSuite
{
    @Override
    public List<Comparison> run(Harness harness)
            throws IOException, InterruptedException, SQLException
    {
        Catalog qfc = harness.plan().qfc();
        List<Query> selected = harness.plan().select(queries);
        List<Query> onFirst = selected.stream().flatMap(query -> Stream.of(withPushdown(query, true), withPushdown(query, false))).toList();
        List<Query> offFirst = selected.stream().flatMap(query -> Stream.of(withPushdown(query, false), withPushdown(query, true))).toList();

        // The second of two runs finds its data in the caches, so each setting goes first in half of the rounds.
        Rounds half = harness.plan().rounds().dividedBy(2);
        List<Measurements> halves = List.of(harness.loadAndMeasure(name, onFirst, half, List.of(qfc)), harness.measure(name, offFirst, half, List.of(qfc)));

        Comparison report = new Comparison(name + ": qfc with join pushdown and without, wall time, ms", List.of("on", "off"));
        for (Query query : selected) {
            report.add(query.name(), wallMillis(halves, withPushdown(query, true), qfc), wallMillis(halves, withPushdown(query, false), qfc));
        }
        return List.of(report.withGeometricMean());
    }

    private static double wallMillis(List<Measurements> halves, Query query, Catalog catalog)
    {
        return halves.stream().mapToDouble(half -> half.median(query.name(), catalog.name(), Cost::wallMillis)).average().orElseThrow();
    }

    private static Query withPushdown(Query query, boolean enabled)
    {
        return new Query(query.name(), List.of("SET SESSION qfc.join_pushdown_enabled = " + enabled), query.sql()).reportedAs(query.name() + (enabled ? " on" : " off"));
    }
}
