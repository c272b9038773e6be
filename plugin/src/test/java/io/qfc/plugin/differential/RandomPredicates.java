package io.qfc.plugin.differential;

import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

import static java.util.stream.Collectors.joining;

/// Draws SQL predicates over a table.
final class RandomPredicates
{
    private static final List<String> OPERATORS = List.of("=", "<>", "<", "<=", ">", ">=", "IS DISTINCT FROM", "IS NOT DISTINCT FROM");
    private static final List<String> LIKE_PARTS = List.of("%", "%", "_", "a", "b", "ab", " ab", "1", "kkk", "é", "😀", "!%", "!_");

    private final Random random;
    private final RandomTable table;

    RandomPredicates(Random random, RandomTable table)
    {
        this.random = random;
        this.table = table;
    }

    String draw()
    {
        return draw(random.nextInt(3));
    }

    private String draw(int depth)
    {
        if (depth == 0) {
            return leaf(Draw.oneOf(random, table.columns()));
        }
        return switch (random.nextInt(4)) {
            case 0 -> "NOT (%s)".formatted(draw(depth - 1));
            case 1 -> "(%s) AND (%s)".formatted(draw(depth - 1), draw(depth - 1));
            default -> "(%s) OR (%s)".formatted(draw(depth - 1), draw(depth - 1));
        };
    }

    private String leaf(RandomTable.Column column)
    {
        ValuePool pool = column.pool();
        String not = Draw.oneOf(random, "", "NOT ");
        if (pool.type().contains("char") && random.nextBoolean()) {
            String pattern = Stream.generate(() -> Draw.oneOf(random, LIKE_PARTS)).limit(1 + random.nextInt(4)).collect(joining());
            return "%s %sLIKE '%s' ESCAPE '!'".formatted(column.name(), not, pattern);
        }
        boolean ofTime = pool.isTime() && random.nextBoolean();
        if (ofTime || random.nextInt(4) == 0) {
            UnaryOperator<String> function = ofTime ? timeFunction(pool) : RandomFunctions.draw(random, pool);
            return "%s %s %s".formatted(function.apply(column.name()), Draw.oneOf(random, OPERATORS), function.apply(pool.draw(random)));
        }
        return switch (random.nextInt(8)) {
            case 0 -> "%s IS %sNULL".formatted(column.name(), not);
            case 1 -> "%s %sBETWEEN %s AND %s".formatted(column.name(), not, pool.draw(random), pool.draw(random));
            case 2, 3 -> "%s %sIN (%s)".formatted(column.name(), not, Stream.generate(() -> listItem(pool)).limit(2 + random.nextInt(8)).collect(joining(", ")));
            case 4 -> "%s %s %s".formatted(column.name(), Draw.oneOf(random, OPERATORS), table.twinOf(column).name());
            default -> "%s %s %s".formatted(column.name(), Draw.oneOf(random, OPERATORS), pool.draw(random));
        };
    }

    /// The engine matches a real NaN in a list or not, depending on whether any connector takes part of the filter.
    private String listItem(ValuePool pool)
    {
        String value = pool.draw(random);
        return random.nextInt(20) == 0 || value.equals("CAST(nan() AS real)") ? "NULL" : value;
    }

    UnaryOperator<String> timeFunction(ValuePool pool)
    {
        boolean date = pool.type().equals("date");
        String zone = date || random.nextBoolean() ? "" : " AT TIME ZONE '%s'".formatted(Draw.oneOf(random, "America/Sao_Paulo", "Asia/Kathmandu", "-09:30"));
        String function = switch (random.nextInt(3)) {
            case 0 -> "date_trunc('" + (date || random.nextBoolean() ? Draw.oneOf(random, "day", "week", "month", "quarter", "year") : Draw.oneOf(random, "second", "minute", "hour")) + "', %s)";
            case 1 -> Draw.oneOf(random, "year", "quarter", "month", "week", "day", "day_of_week", "day_of_year") + "(%s)";
            default -> date ? "year(%s)" : Draw.oneOf(random, "CAST(%s AS date)", "hour(%s)", "minute(%s)", "CAST(%s AS timestamp(3) with time zone)");
        };
        return value -> function.formatted(value + zone);
    }
}
