package io.qfc.tools.console;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

import static com.google.common.base.Preconditions.checkArgument;

/// A table that reads well both in a terminal and as Markdown. Columns of numbers are aligned right.
public final class TextTable
{
    private static final Pattern NUMBER_OR_BLANK = Pattern.compile("(-?[0-9][0-9,.E-]*|NULL)?");

    private final List<List<String>> rows = new ArrayList<>();
    private final int columnCount;

    public TextTable(List<String> header)
    {
        columnCount = header.size();
        addRow(header);
    }

    /// Control characters are replaced, so that no value can drive the terminal.
    public void addRow(List<String> cells)
    {
        checkArgument(cells.size() == columnCount, "%s cells for %s columns", cells.size(), columnCount);
        rows.add(cells.stream().map(cell -> CharMatcher.javaIsoControl().replaceFrom(cell, '?')).toList());
    }

    @Override
    public String toString()
    {
        List<StringBuilder> lines = rows.stream().map(_ -> new StringBuilder("|")).toList();
        StringBuilder rule = new StringBuilder("|");
        for (int column = 0; column < columnCount; column++) {
            List<String> cells = column(column);
            int width = cells.stream().mapToInt(String::length).max().orElseThrow();
            boolean numeric = cells.stream().skip(1).allMatch(NUMBER_OR_BLANK.asMatchPredicate());
            for (int row = 0; row < cells.size(); row++) {
                String cell = numeric ? Strings.padStart(cells.get(row), width, ' ') : Strings.padEnd(cells.get(row), width, ' ');
                lines.get(row).append(' ').append(cell).append(" |");
            }
            rule.repeat('-', width + 1).append(numeric ? ":|" : "-|");
        }
        List<StringBuilder> table = new ArrayList<>(lines);
        table.add(1, rule);
        return String.join("\n", table);
    }

    private List<String> column(int column)
    {
        return rows.stream().map(row -> row.get(column)).toList();
    }
}
