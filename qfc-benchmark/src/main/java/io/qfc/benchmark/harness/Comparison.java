package io.qfc.benchmark.harness;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;

/// Collects the [Figures] of one table of the report: a figure for each row and catalog, where less is better.
public final class Comparison
{
    public static final String GEOMETRIC_MEAN = "geometric mean";

    private final String title;
    private final List<String> catalogs;
    private final Map<String, double[]> rows = new LinkedHashMap<>();
    private final Map<String, Double> headlines = new LinkedHashMap<>();

    public Comparison(String title, List<String> catalogs)
    {
        this.title = title;
        this.catalogs = List.copyOf(catalogs);
    }

    /// Adds the figures, one for each catalog, to those the row already has.
    public void add(String row, double... figures)
    {
        checkArgument(figures.length == catalogs.size(), "%s figures for %s catalogs", figures.length, catalogs.size());
        double[] totals = rows.computeIfAbsent(row, _ -> new double[figures.length]);
        for (int catalog = 0; catalog < figures.length; catalog++) {
            totals[catalog] += figures[catalog];
        }
    }

    public Comparison withGeometricMean()
    {
        Comparison result = new Comparison(title, catalogs);
        rows.forEach(result::add);
        result.add(GEOMETRIC_MEAN, IntStream.range(0, catalogs.size()).mapToDouble(this::geometricMean).toArray());
        return result;
    }

    /// Has the chart show the second catalog's ratio in `row`, if there is one.
    public Comparison withHeadline(String row, String label)
    {
        double[] figures = rows.get(row);
        if (figures != null && figures.length > 1) {
            headlines.put(label, figures[1] / figures[0]);
        }
        return this;
    }

    public Figures figures()
    {
        Map<String, List<Double>> figures = new LinkedHashMap<>();
        rows.forEach((name, row) -> figures.put(name, DoubleStream.of(row).boxed().toList()));
        return new Figures(title, catalogs, figures, headlines);
    }

    private double geometricMean(int catalog)
    {
        return Math.exp(rows.values().stream().mapToDouble(figures -> Math.log(figures[catalog])).average().orElseThrow());
    }
}
