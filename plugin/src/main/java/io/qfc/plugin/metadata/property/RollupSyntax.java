package io.qfc.plugin.metadata.property;

import io.qfc.metastore.definition.Column;
import io.qfc.metastore.definition.Rollup;
import io.qfc.metastore.definition.TableDefinition;
import io.trino.spi.TrinoException;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.trino.spi.StandardErrorCode.INVALID_TABLE_PROPERTY;
import static java.util.stream.Collectors.joining;

/// The text of a rollup, as in `count(*), sum(amount) BY day(ts), country`. Either half may be left out.
public final class RollupSyntax
{
    static final String PROPERTY = "rollups";

    /// Quoted names are matched too, so that nothing within them counts.
    private static final Pattern PUNCTUATION = Pattern.compile("\"[^\"]*+\"|[(),]|\\bBY\\b", Pattern.CASE_INSENSITIVE);
    private static final Pattern MEASURE = Pattern.compile("(?<function>\\w++)\\s*+\\(\\s*+(?<distinct>DISTINCT\\s++)?(?<arguments>.*)\\)", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final Pattern NAME = Pattern.compile(FieldSyntax.NAME);
    /// The engine replaces these names before it offers an aggregate.
    private static final Map<String, String> ALIASES = Map.of("var_samp", "variance", "stddev_samp", "stddev", "every", "bool_and", "arbitrary", "any_value");

    private RollupSyntax() {}

    static Rollup parse(List<Column> columns, String text)
    {
        List<String> halves = split(text, "BY", 2);
        if (text.isBlank() || halves.getLast().isEmpty()) {
            throw invalid(text, "is not of the form 'count(*), sum(x) BY day(t), y'");
        }
        List<String> measures = halves.getFirst().isEmpty() ? List.of() : split(halves.getFirst(), ",", Integer.MAX_VALUE);
        List<String> keys = halves.size() == 1 ? List.of() : split(halves.getLast(), ",", Integer.MAX_VALUE);
        return new Rollup(
                keys.stream().map(key -> PartitionSyntax.parse(PROPERTY, columns, key)).toList(),
                measures.stream().map(measure -> parseMeasure(columns, measure)).toList());
    }

    private static Rollup.Measure parseMeasure(List<Column> columns, String text)
    {
        Matcher call = MEASURE.matcher(text);
        if (!call.matches()) {
            throw invalid(text, "is no aggregate of columns, such as count(*) or sum(x). Keys go after BY");
        }
        String function = call.group("function").toLowerCase(Locale.ROOT);
        List<String> arguments = split(call.group("arguments"), ",", Integer.MAX_VALUE);
        boolean countsRows = function.equals("count") && (arguments.equals(List.of("*")) || arguments.equals(List.of("")));
        List<Integer> fieldIds = new ArrayList<>();
        for (String argument : countsRows ? List.<String>of() : arguments) {
            if (!NAME.matcher(argument).matches()) {
                throw invalid(text, "must have only columns for its arguments. To aggregate an expression, make its columns keys");
            }
            fieldIds.add(FieldSyntax.resolve(PROPERTY, columns, argument));
        }
        return new Rollup.Measure(ALIASES.getOrDefault(function, function), call.group("distinct") != null, fieldIds);
    }

    /// Cuts text into at most `limit` stripped parts, at the separators outside parentheses and quotes.
    private static List<String> split(String text, String separator, int limit)
    {
        List<String> parts = new ArrayList<>();
        int start = 0;
        int depth = 0;
        Matcher token = PUNCTUATION.matcher(text);
        while (parts.size() < limit - 1 && token.find()) {
            if (token.group().equals("(")) {
                depth++;
            }
            else if (token.group().equals(")")) {
                depth--;
            }
            else if (depth == 0 && token.group().equalsIgnoreCase(separator)) {
                parts.add(text.substring(start, token.start()).strip());
                start = token.end();
            }
        }
        parts.add(text.substring(start).strip());
        return parts;
    }

    public static String print(TableDefinition table, Rollup rollup)
    {
        String measures = rollup.measures().stream().map(measure -> print(table, measure)).collect(joining(", "));
        String keys = rollup.keys().stream().map(key -> PartitionSyntax.print(table, key)).collect(joining(", "));
        return keys.isEmpty() ? measures : (measures + " BY " + keys).strip();
    }

    static String print(TableDefinition table, Rollup.Measure measure)
    {
        String arguments = measure.arguments().stream().map(id -> FieldSyntax.identifier(table, id)).collect(joining(", "));
        return "%s(%s%s)".formatted(measure.function(), measure.distinct() ? "DISTINCT " : "", arguments.isEmpty() ? "*" : arguments);
    }

    /// @param fault completes a sentence about the text
    static TrinoException invalid(String text, String fault)
    {
        return new TrinoException(INVALID_TABLE_PROPERTY, "%s has '%s', which %s".formatted(PROPERTY, text, fault));
    }
}
