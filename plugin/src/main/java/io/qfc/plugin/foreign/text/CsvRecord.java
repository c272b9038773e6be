package io.qfc.plugin.foreign.text;

import java.util.BitSet;
import java.util.List;

/// One record of a CSV file.
///
/// @param line on which it starts
record CsvRecord(long line, List<String> cells, BitSet quoted)
{
    /// Spreadsheets save an empty row as its separators.
    boolean isBlank()
    {
        return quoted.isEmpty() && isWithoutText();
    }

    boolean isWithoutText()
    {
        return cells.stream().allMatch(String::isBlank);
    }

    int filledCount()
    {
        return (int) cells.stream().filter(cell -> !cell.isBlank()).count();
    }

    /// The number of cells up to the last that has text.
    int filledWidth()
    {
        int width = cells.size();
        while (width > 0 && cells.get(width - 1).isBlank()) {
            width--;
        }
        return width;
    }
}
