package io.qfc.tools.file;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import io.qfc.tools.console.Escapes;
import io.qfc.tools.console.TextTable;

import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

import static java.util.stream.Collectors.joining;

/// The ways to print rows. None holds more than a bounded number of them.
public enum RowFormat
{
    TABLE,
    /// RFC 4180 with a header. Null is an empty field, and an empty string a quoted one.
    CSV,
    /// An object on each line.
    JSONL;

    /// A spreadsheet takes text that begins so for a formula, unless it is a number.
    private static final Pattern FORMULA = Pattern.compile("(?![-+]([\\d.]+([eE][-+]?\\d+)?|Infinity)\\z)(\\s*[-+=@]|[\\t\\r])");
    /// A reader may take any of these for the separator.
    private static final CharMatcher NEEDS_QUOTES = CharMatcher.anyOf(",;|\t\"\r\n");
    private static final String EXPLICIT_NULL = "\\N";

    /// @param raw whether CSV keeps control characters, and text that a spreadsheet would run
    public Printer open(List<String> names, Writer out, boolean raw)
            throws IOException
    {
        return switch (this) {
            case TABLE -> new Tables(names, out);
            case CSV -> {
                Printer printer = row -> {
                    // Readers skip a row that has nothing in it.
                    String start = row.stream().allMatch(JsonNode::isNull) ? EXPLICIT_NULL : "";
                    String line = row.stream().map(value -> csvField(value, raw)).collect(joining(",", start, "\n"));
                    out.write(raw ? line : Escapes.lines(line));
                };
                printer.print(Lists.transform(names, TextNode::valueOf));
                yield printer;
            }
            case JSONL -> {
                // Joined by hand, since a JSON tree would drop one of two columns of the same name
                List<String> keys = names.stream().map(name -> TextNode.valueOf(name) + ":").toList();
                yield row -> out.write(Escapes.line(IntStream.range(0, row.size()).mapToObj(column -> keys.get(column) + row.get(column)).collect(joining(",", "{", "}"))) + "\n");
            }
        };
    }

    private static String csvField(JsonNode value, boolean raw)
    {
        if (value.isNull()) {
            return "";
        }
        String text = Values.toText(value);
        if (!raw && FORMULA.matcher(text).lookingAt()) {
            text = "'" + text;
        }
        return text.isBlank() || text.equals(EXPLICIT_NULL) || NEEDS_QUOTES.matchesAnyOf(text) ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }

    public interface Printer
    {
        void print(List<JsonNode> row)
                throws IOException;

        default void finish()
                throws IOException
        {}
    }

    /// Aligning needs all rows at hand, so long output is a series of tables.
    private static final class Tables
            implements Printer
    {
        private static final int MAX_TABLE_CHARS = 4 << 20;

        private final List<String> names;
        private final Writer out;
        private final int[] widths;
        private TextTable table;
        private long rows;

        Tables(List<String> names, Writer out)
        {
            this.names = names.stream().map(Escapes::line).toList();
            this.out = out;
            this.widths = new int[names.size()];
            this.table = new TextTable(this.names);
        }

        @Override
        public void print(List<JsonNode> row)
                throws IOException
        {
            List<String> cells = row.stream().map(Values::toText).map(Escapes::line).toList();
            Arrays.setAll(widths, column -> Math.max(widths[column], Math.max(names.get(column).length(), cells.get(column).length())));
            if (rows > 0 && rows * (1 + 3L * widths.length + Arrays.stream(widths).asLongStream().sum()) > MAX_TABLE_CHARS) {
                out.write(table + "\n\n");
                table = new TextTable(names);
                rows = 0;
                Arrays.setAll(widths, column -> cells.get(column).length());
            }
            table.addRow(cells);
            rows++;
        }

        @Override
        public void finish()
                throws IOException
        {
            out.write(table + "\n");
        }
    }
}
