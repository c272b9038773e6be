package io.qfc.benchmark.harness;

import com.google.common.collect.ImmutableMap;
import io.qfc.tools.console.TextTable;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

import static java.util.Objects.requireNonNull;

/// One finished table of the report.
///
/// @param headlines the second column's ratio to the first in the rows that sum the table up, by their label in the chart
public record Figures(String title, List<String> columns, Map<String, List<Double>> rows, Map<String, Double> headlines)
{
    public Figures
    {
        requireNonNull(title, "title is null");
        columns = List.copyOf(columns);
        rows = ImmutableMap.copyOf(rows);
        headlines = ImmutableMap.copyOf(headlines);
    }

    /// Also shows each later column as a multiple of the first.
    public String toMarkdown()
    {
        List<String> header = new ArrayList<>(List.of(""));
        header.addAll(columns);
        columns.stream().skip(1).forEach(column -> header.add(column + "/" + columns.getFirst()));

        TextTable table = new TextTable(header);
        rows.forEach((name, figures) -> {
            List<String> cells = new ArrayList<>(List.of(name));
            figures.forEach(figure -> cells.add(String.format(Locale.ROOT, "%.1f", figure)));
            figures.stream().skip(1).forEach(figure -> cells.add(String.format(Locale.ROOT, "%.2f", figure / figures.getFirst())));
            table.addRow(cells);
        });
        return "### %s\n\n%s\n".formatted(title, table);
    }
}
