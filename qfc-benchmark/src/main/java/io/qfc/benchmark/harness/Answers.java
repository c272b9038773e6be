package io.qfc.benchmark.harness;

import io.qfc.tools.console.CommandException;
import io.qfc.tools.sql.SqlResult;
import org.jspecify.annotations.Nullable;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

import static java.util.Comparator.comparing;

/// Holds every run of a query to the first answer seen for it.
///
/// Row order is ignored, because ties under ORDER BY fall either way. Doubles may differ in their last
/// digits, because the order of additions varies. Everything else must be equal, but for the numbers of a
/// query whose name ends in `_approx`: a sketch's estimate depends on the order in which it meets the rows.
public final class Answers
{
    private static final double RELATIVE_TOLERANCE = 1e-9;
    private static final double APPROXIMATE_TOLERANCE = 0.08;

    private final Map<String, Answer> firstAnswers = new HashMap<>();

    private record Answer(String catalog, List<List<@Nullable Object>> rows) {}

    public synchronized void check(String query, String catalog, SqlResult result)
    {
        boolean approximate = query.endsWith("_approx");
        Answer answer = new Answer(catalog, result.rows().stream().sorted(comparing((List<@Nullable Object> row) -> sortKey(row, approximate))).toList());
        Answer first = firstAnswers.computeIfAbsent(query, _ -> answer);
        if (first.rows().size() != answer.rows().size()) {
            throw new CommandException("answers to %s differ: %s gave %s rows, %s gave %s".formatted(query, first.catalog(), first.rows().size(), catalog, answer.rows().size()));
        }
        for (int row = 0; row < first.rows().size(); row++) {
            if (!sameRow(first.rows().get(row), answer.rows().get(row), approximate)) {
                throw new CommandException("answers to %s differ: %s gave %s, %s gave %s".formatted(query, first.catalog(), first.rows().get(row), catalog, answer.rows().get(row)));
            }
        }
    }

    /// Inexact values come last, so that their noise cannot reorder rows that differ in anything else.
    private static String sortKey(List<@Nullable Object> row, boolean approximate)
    {
        return row.stream().filter(value -> !isInexact(value, approximate)).toList() + row.toString();
    }

    private static boolean isInexact(@Nullable Object value, boolean approximate)
    {
        return value instanceof Number number && Double.isFinite(number.doubleValue()) && (approximate || value instanceof Double);
    }

    private static boolean sameRow(List<@Nullable Object> left, List<@Nullable Object> right, boolean approximate)
    {
        return left.size() == right.size() && IntStream.range(0, left.size()).allMatch(column -> sameValue(left.get(column), right.get(column), approximate));
    }

    private static boolean sameValue(@Nullable Object left, @Nullable Object right, boolean approximate)
    {
        if (left instanceof Number first && right instanceof Number second && isInexact(first, approximate) && isInexact(second, approximate)) {
            double x = first.doubleValue();
            double y = second.doubleValue();
            return Math.abs(x - y) <= (approximate ? APPROXIMATE_TOLERANCE : RELATIVE_TOLERANCE) * Math.max(Math.abs(x), Math.abs(y));
        }
        return Objects.equals(left, right);
    }
}
