package io.qfc.tools.local;

import io.qfc.tools.console.CommandException;
import io.qfc.tools.sql.Sql;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;

import static java.util.stream.Collectors.joining;

/// The options of `load` that become arguments of `read_files`.
final class LoadOptions
{
    /// Enough to keep the text within the place of one type.
    private static final Pattern TYPE = Pattern.compile("\\w[\\w ]*+(\\([\\d, ]++\\)[\\w ]*+)?");
    private static final Pattern ARGUMENT = Pattern.compile("the argument ([a-z_]+)", Pattern.CASE_INSENSITIVE);

    @Option(names = "--format", paramLabel = "FORMAT", description = "parquet, csv, tsv, json, jsonl or qfc. Default: by the files' names.")
    @Nullable
    String format;

    @Option(names = "--columns", paramLabel = "NAME=TYPE", description = "The type of a column, in place of the one found, as in zip=varchar. It may be repeated.")
    Map<String, String> columns = new LinkedHashMap<>();

    @Option(names = "--separator", paramLabel = "CHAR", description = "What separates the cells; \\t for a tab.")
    @Nullable
    String separator;

    @Option(names = "--header", arity = "1", paramLabel = "true|false", description = "Whether the first row names the columns.")
    @Nullable
    Boolean header;

    @Option(names = "--skip-lines", paramLabel = "COUNT", description = "Lines to pass over at the top.")
    @Nullable
    Integer skipLines;

    @Option(names = "--decimal-separator", paramLabel = "CHAR", description = "A point or a comma.")
    @Nullable
    String decimalSeparator;

    @Option(names = "--date-format", paramLabel = "PATTERN", description = "How dates are written, as in d/M/yyyy.")
    @Nullable
    String dateFormat;

    @Option(names = "--encoding", paramLabel = "CHARSET", description = "Such as windows-1252 or UTF-16. Default: UTF-8.")
    @Nullable
    String encoding;

    @Option(names = "--quote", paramLabel = "CHAR", description = "What encloses a cell; empty for nothing. Default: the double quote.")
    @Nullable
    String quote;

    @Option(names = "--null-text", paramLabel = "TEXT", description = "What stands for null besides an empty cell, such as NA.")
    @Nullable
    String nullText;

    void check()
    {
        columns.forEach((name, type) -> {
            if (name.isEmpty() || !TYPE.matcher(type).matches()) {
                throw new CommandException("--columns takes a name and a type that is not nested, as in price=decimal(9,2), but has %s=%s".formatted(name, type));
            }
        });
    }

    /// A relation of the files' rows.
    ///
    /// @param types by column; the user's own come before these
    String toRelation(Path location, Map<String, String> types)
    {
        Map<String, String> declared = new LinkedHashMap<>(types);
        columns.forEach((name, type) -> declared.put(name.toLowerCase(Locale.ENGLISH), type));
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
        arguments.put("location", location.toString());
        arguments.put("format", format);
        arguments.put("separator", separator);
        arguments.put("header", header);
        arguments.put("skip_lines", skipLines);
        arguments.put("decimal_separator", decimalSeparator);
        arguments.put("date_format", dateFormat);
        arguments.put("encoding", encoding);
        arguments.put("quote", quote);
        arguments.put("null_text", nullText);

        StringJoiner call = new StringJoiner(", ", "TABLE(qfc.system.read_files(", "))");
        arguments.forEach((name, value) -> {
            if (value != null) {
                call.add(name + " => " + (value instanceof String text ? Sql.literal(text) : value));
            }
        });
        if (!declared.isEmpty()) {
            call.add(declared.entrySet().stream().map(column -> Sql.identifier(column.getKey()) + " " + column.getValue()).collect(joining(", ", "columns => DESCRIPTOR(", ")")));
        }
        return call.toString();
    }

    /// A message of the server's, with these options in the place of its arguments.
    static String withOptionNames(String message)
    {
        return ARGUMENT.matcher(message).replaceAll(argument -> "--" + argument.group(1).replace('_', '-'));
    }
}
