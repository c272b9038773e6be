package io.qfc.plugin.differential;

import com.google.common.collect.Lists;

import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;

/// Draws functions of one value that suit its type, and that the engine computes without failing for every value of its pool.
final class RandomFunctions
{
    private static final List<String> OF_ANY = List.of("coalesce(#, VALUE)", "nullif(#, VALUE)");
    private static final List<String> OF_TEXT = List.of(
            "lower(#)",
            "upper(#)",
            "trim(#)",
            "length(#)",
            "substr(#, 2, 2)",
            "substr(#, -1)",
            "# || 'a' || #",
            "replace(#, 'a', 'b')",
            "split_part(#, 'b', 1)",
            "strpos(#, 'b')",
            "starts_with(#, 'ab')",
            "regexp_extract(#, '[a-c]+')",
            "regexp_replace(#, 'k+', '-')",
            "url_extract_path(#)",
            "json_extract_scalar(#, '$')",
            "try_cast(# AS smallint)",
            "greatest(#, 'ab')");
    private static final List<String> OF_EXACT_NUMBERS = List.of("floor(#)", "ceiling(#)", "round(#)", "mod(#, 7)", "least(#, VALUE)", "try_cast(# AS tinyint)", "ln(abs(CAST(# AS double)))");
    private static final List<String> OF_FLOATS = List.of("floor(#)", "ceiling(#)", "round(#, 1)", "abs(#)", "sqrt(#)", "power(#, 2)", "log10(#)", "greatest(#, VALUE)", "try_cast(# AS integer)");
    private static final List<String> OF_TIMES = List.of(
            "date_add('day', 3, #)",
            "date_add('month', -1, #)",
            "# - INTERVAL '2' DAY",
            "date_diff('week', #, VALUE)",
            "date_diff('month', VALUE, #)",
            "year_of_week(#)",
            "CAST(# AS timestamp(0))",
            "CAST(# AS timestamp(9) with time zone)",
            "date_format(#, '%Y-%m')",
            "format_datetime(#, 'EEE')",
            "from_unixtime(floor(to_unixtime(#) / 86400) * 86400)");

    private RandomFunctions() {}

    static UnaryOperator<String> draw(Random random, ValuePool pool)
    {
        String function = Draw.oneOf(random, random.nextInt(4) == 0 ? OF_ANY : functionsOf(pool)).replace("VALUE", pool.draw(random));
        return value -> "(%s)".formatted(function.replace("#", value));
    }

    private static List<String> functionsOf(ValuePool pool)
    {
        if (pool.type().equals("timestamp(12)")) {
            // The engine fails where this cast rounds up to a whole millisecond.
            return Lists.transform(OF_TIMES, function -> function.replace("timestamp(9) with", "timestamp(12) with"));
        }
        if (pool.isTime()) {
            return OF_TIMES;
        }
        if (pool.type().startsWith("varchar")) {
            return OF_TEXT;
        }
        return switch (pool.type()) {
            case "tinyint", "smallint", "integer", "bigint", "decimal(9, 2)" -> OF_EXACT_NUMBERS;
            case "real", "double" -> OF_FLOATS;
            default -> OF_ANY;
        };
    }
}
