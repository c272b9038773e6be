package io.qfc.benchmark.harness;

import io.qfc.tools.console.TextTable;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;

/// One table of the report: a figure for each row and catalog, where less is better,
/// and each later catalog's figure as a multiple of the first one's.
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

    Map<String, Double> headlines()
    {
        return headlines;
    }

    public String toMarkdown()
    {
        List<String> header = new ArrayList<>(List.of(""));
        header.addAll(catalogs);
        catalogs.stream().skip(1).forEach(catalog -> header.add(catalog + "/" + catalogs.getFirst()));

        TextTable table = new TextTable(header);
        rows.forEach((name, figures) -> {
            List<String> cells = new ArrayList<>(List.of(name));
            DoubleStream.of(figures).forEach(figure -> cells.add(String.format(Locale.ROOT, "%.1f", figure)));
            DoubleStream.of(figures).skip(1).forEach(figure -> cells.add(String.format(Locale.ROOT, "%.2f", figure / figures[0])));
            table.addRow(cells);
        });
        return "### %s\n\n%s\n".formatted(title, table);
    }

    private double geometricMean(int catalog)
    {
        return Math.exp(rows.values().stream().mapToDouble(figures -> Math.log(figures[catalog])).average().orElseThrow());
    }
}
