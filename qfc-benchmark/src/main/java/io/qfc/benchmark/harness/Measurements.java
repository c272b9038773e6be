package io.qfc.benchmark.harness;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.math.Quantiles;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

import static java.util.Objects.requireNonNull;

/// The cost of every measured run, by query and catalog.
public final class Measurements
{
    private final List<String> catalogs;
    private final Map<String, ListMultimap<String, Cost>> costs = new LinkedHashMap<>();

    Measurements(List<String> catalogs)
    {
        this.catalogs = List.copyOf(catalogs);
    }

    void add(String query, String catalog, Cost cost)
    {
        costs.computeIfAbsent(query, _ -> ArrayListMultimap.create()).put(catalog, cost);
    }

    /// The runs of some of the queries.
    public Measurements of(List<Query> queries)
    {
        Measurements some = new Measurements(catalogs);
        queries.forEach(query -> some.costs.put(query.name(), costsOf(query.name())));
        return some;
    }

    /// The usual report of a suite of queries.
    public List<Comparison> wallAndCpu(String suite)
    {
        return List.of(
                medians(suite + ": wall time, ms", Cost::wallMillis).withGeometricMean(),
                medians(suite + ": CPU, ms", Cost::cpuMillis).withGeometricMean());
    }

    public Comparison medians(String title, ToDoubleFunction<Cost> figure)
    {
        return summedMedians(title, figure, query -> query);
    }

    public double median(String query, String catalog, ToDoubleFunction<Cost> figure)
    {
        return median(costsOf(query).get(catalog), figure);
    }

    /// Queries that `rowOfQuery` gives the same row are added up.
    public Comparison summedMedians(String title, ToDoubleFunction<Cost> figure, UnaryOperator<String> rowOfQuery)
    {
        Comparison comparison = new Comparison(title, catalogs);
        costs.forEach((query, byCatalog) -> comparison.add(
                rowOfQuery.apply(query),
                catalogs.stream().mapToDouble(catalog -> median(byCatalog.get(catalog), figure)).toArray()));
        return comparison;
    }

    private ListMultimap<String, Cost> costsOf(String query)
    {
        return requireNonNull(costs.get(query), "the query was not measured");
    }

    private static double median(List<Cost> runs, ToDoubleFunction<Cost> figure)
    {
        return Quantiles.median().compute(runs.stream().mapToDouble(figure).toArray());
    }
}
