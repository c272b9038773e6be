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
/// digits, because the order of additions varies. Everything else must be equal.
public final class Answers
{
    private static final double RELATIVE_TOLERANCE = 1e-9;

    private final Map<String, Answer> firstAnswers = new HashMap<>();

    private record Answer(String catalog, List<List<@Nullable Object>> rows) {}

    public synchronized void check(String query, String catalog, SqlResult result)
    {
        Answer answer = new Answer(catalog, result.rows().stream().sorted(comparing(Answers::sortKey)).toList());
        Answer first = firstAnswers.computeIfAbsent(query, _ -> answer);
        if (first.rows().size() != answer.rows().size()) {
            throw new CommandException("answers to %s differ: %s gave %s rows, %s gave %s".formatted(query, first.catalog(), first.rows().size(), catalog, answer.rows().size()));
        }
        for (int row = 0; row < first.rows().size(); row++) {
            if (!sameRow(first.rows().get(row), answer.rows().get(row))) {
                throw new CommandException("answers to %s differ: %s gave %s, %s gave %s".formatted(query, first.catalog(), first.rows().get(row), catalog, answer.rows().get(row)));
            }
        }
    }

    /// Doubles come last, so that their noise cannot reorder rows that differ in anything else.
    private static String sortKey(List<@Nullable Object> row)
    {
        return row.stream().filter(value -> !(value instanceof Double)).toList() + row.toString();
    }

    private static boolean sameRow(List<@Nullable Object> left, List<@Nullable Object> right)
    {
        return left.size() == right.size() && IntStream.range(0, left.size()).allMatch(column -> sameValue(left.get(column), right.get(column)));
    }

    private static boolean sameValue(@Nullable Object left, @Nullable Object right)
    {
        if (left instanceof Double x && right instanceof Double y && Double.isFinite(x) && Double.isFinite(y)) {
            return Math.abs(x - y) <= RELATIVE_TOLERANCE * Math.max(Math.abs(x), Math.abs(y));
        }
        return Objects.equals(left, right);
    }
}
