package io.qfc.plugin.external;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import io.airlift.slice.Slice;
import io.qfc.plugin.foreign.FileFormat;
import io.qfc.plugin.foreign.text.TextOptions;
import io.qfc.plugin.foreign.value.BadValueException;
import io.qfc.plugin.foreign.value.DatePattern;
import io.qfc.plugin.foreign.value.ForeignColumn;
import io.trino.spi.TrinoException;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import org.jspecify.annotations.Nullable;

import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

import static io.trino.spi.StandardErrorCode.INVALID_ARGUMENTS;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.VarcharType.VARCHAR;

/// What a user has told `read_files` or `import_files`, checked.
///
/// @param columns types by name, which stand in place of those found
record ReadArguments(@Nullable String location, Optional<FileFormat> format, Map<String, Type> columns, TextOptions text)
{
    static final String LOCATION = "LOCATION";
    static final String COLUMNS = "COLUMNS";
    /// The optional arguments but `columns`, with their types.
    static final Map<String, Type> OPTIONS = ImmutableMap.<String, Type>builder()
            .put("FORMAT", VARCHAR)
            .put("SEPARATOR", VARCHAR)
            .put("HEADER", BOOLEAN)
            .put("SKIP_LINES", BIGINT)
            .put("DECIMAL_SEPARATOR", VARCHAR)
            .put("DATE_FORMAT", VARCHAR)
            .put("ENCODING", VARCHAR)
            .put("QUOTE", VARCHAR)
            .put("NULL_TEXT", VARCHAR)
            .buildOrThrow();
    private static final int MAX_SKIP_LINES = 1000;

    /// @param options the value of each of [#OPTIONS], or null
    static ReadArguments parse(@Nullable String location, List<RowType.Field> columns, Function<String, @Nullable Object> options)
    {
        Function<String, Optional<String>> text = name -> Optional.ofNullable(options.apply(name)).map(value -> value instanceof Slice slice ? slice.toStringUtf8() : (String) value);
        Optional<String> separator = text.apply("SEPARATOR").map(given -> given.equals("\\t") ? "\t" : given);
        String quote = text.apply("QUOTE").orElse("\"");
        check(quote.length() <= 1 && !CharMatcher.anyOf("\r\n,;|\t ").matchesAnyOf(quote), "quote", "one character that is no separator, or '' for none", quote);
        separator.ifPresent(given -> check(given.length() == 1 && !CharMatcher.anyOf("\r\n" + quote).matchesAnyOf(given), "separator", "one character that is no quote or line break", given));
        Optional<String> decimal = text.apply("DECIMAL_SEPARATOR");
        decimal.ifPresent(given -> check(given.equals(".") || given.equals(","), "decimal_separator", "'.' or ','", given));
        Long skipLines = (Long) options.apply("SKIP_LINES");
        check(skipLines == null || (skipLines >= 0 && skipLines <= MAX_SKIP_LINES), "skip_lines", "from 0 to " + MAX_SKIP_LINES, String.valueOf(skipLines));

        return new ReadArguments(
                location,
                text.apply("FORMAT").map(name -> FileFormat.named(name).orElseThrow(() -> invalid("format", "qfc, parquet, csv, tsv, json or jsonl", name))),
                toTypes(columns),
                new TextOptions(
                        text.apply("ENCODING").map(ReadArguments::toCharsetName).orElse(TextOptions.DEFAULT.encoding()),
                        separator,
                        quote,
                        Optional.ofNullable((Boolean) options.apply("HEADER")),
                        skipLines == null ? OptionalInt.empty() : OptionalInt.of(skipLines.intValue()),
                        decimal.map(","::equals),
                        text.apply("DATE_FORMAT").map(ReadArguments::checkDateFormat),
                        text.apply("NULL_TEXT")));
    }

    /// An argument that has no effect would hide a misunderstanding.
    void checkSupportedBy(FileFormat found)
    {
        TextOptions forJson = new TextOptions(text.encoding(), Optional.empty(), "\"", Optional.empty(), OptionalInt.empty(), Optional.empty(), text.dateFormat(), Optional.empty());
        boolean apply = switch (found) {
            case QFC -> columns.isEmpty() && text.equals(TextOptions.DEFAULT);
            case PARQUET -> text.equals(TextOptions.DEFAULT);
            case JSON -> text.equals(forJson);
            case CSV -> true;
        };
        if (!apply) {
            String allowed = Map.of(FileFormat.QFC, "no argument", FileFormat.PARQUET, "only columns").getOrDefault(found, "only columns, date_format and encoding");
            throw new TrinoException(INVALID_ARGUMENTS, "Files of the format %s take %s besides location and format".formatted(found, allowed));
        }
    }

    private static Map<String, Type> toTypes(List<RowType.Field> columns)
    {
        Map<String, Type> types = new LinkedHashMap<>();
        for (RowType.Field column : columns) {
            String name = ForeignColumn.sqlName(column.getName().orElse(""));
            check(!name.isEmpty() && types.put(name, column.getType()) == null, "columns", "a list of different names, each with a type", name);
        }
        return types;
    }

    private static String toCharsetName(String name)
    {
        try {
            return Charset.forName(name).name();
        }
        catch (IllegalArgumentException _) {
            throw invalid("encoding", "a character set, such as 'windows-1252' or 'UTF-16'", name);
        }
    }

    private static String checkDateFormat(String pattern)
    {
        if (!DatePattern.isValid(pattern)) {
            throw invalid("date_format", "a pattern with a year, a month and a day, such as 'd/M/yyyy'", pattern);
        }
        return pattern;
    }

    private static void check(boolean valid, String argument, String expected, String given)
    {
        if (!valid) {
            throw invalid(argument, expected, given);
        }
    }

    static TrinoException invalid(String argument, String expected, String given)
    {
        return new TrinoException(INVALID_ARGUMENTS, "The argument %s must be %s, but has %s".formatted(argument, expected, BadValueException.show(given)));
    }
}
