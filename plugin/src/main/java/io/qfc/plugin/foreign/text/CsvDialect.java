package io.qfc.plugin.foreign.text;

import com.google.common.collect.ImmutableList;

import java.util.List;
import java.util.Optional;

/// How the records of one CSV file are written.
///
/// @param quote empty for none
/// @param padded whether a space follows each separator, and so is no part of a value
/// @param quotesAll whether every cell is quoted, so that quotes do not tell empty text from null
/// @param skipLines those above the header, or above the first record if there is none
/// @param names of the file's columns. One that is empty stands for a column that has neither a name nor values.
public record CsvDialect(String separator, String quote, boolean padded, boolean quotesAll, Optional<String> nullText, int skipLines, boolean header, List<String> names)
{
    /// How PostgreSQL, MySQL and Hive write a null.
    private static final String STANDARD_NULL = "\\N";

    public CsvDialect
    {
        names = ImmutableList.copyOf(names);
    }

    /// Whether a cell that is not quoted stands for null.
    static boolean isNull(String cell, Optional<String> nullText)
    {
        return cell.isEmpty() || cell.equals(STANDARD_NULL) || cell.equals(nullText.orElse(""));
    }
}
