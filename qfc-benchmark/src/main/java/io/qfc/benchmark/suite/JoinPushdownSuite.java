package io.qfc.benchmark.suite;

import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Cost;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Measurements;
import io.qfc.benchmark.harness.Query;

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
        List<Query> variants = selected.stream().flatMap(query -> Stream.of(withPushdown(query, true), withPushdown(query, false))).toList();
        Measurements measurements = harness.loadAndMeasure(name, variants, harness.plan().rounds(), List.of(qfc));

        Comparison report = new Comparison(name + ": qfc with join pushdown and without, wall time, ms", List.of("on", "off"));
        for (Query query : selected) {
            report.add(
                    query.name(),
                    measurements.median(withPushdown(query, true).name(), qfc.name(), Cost::wallMillis),
                    measurements.median(withPushdown(query, false).name(), qfc.name(), Cost::wallMillis));
        }
        return List.of(report.withGeometricMean());
    }

    private static Query withPushdown(Query query, boolean enabled)
    {
        return new Query(query.name(), List.of("SET SESSION qfc.join_pushdown_enabled = " + enabled), query.sql()).reportedAs(query.name() + (enabled ? " on" : " off"));
    }
}
