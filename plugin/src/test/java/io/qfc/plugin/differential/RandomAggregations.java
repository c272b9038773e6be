package io.qfc.plugin.differential;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static java.util.stream.Collectors.joining;

/// Draws groupings, aggregates, orderings and limits over a table. Each query gives a count and a
/// checksum of its rows, which is the same for values that are equal in SQL.
final class RandomAggregations
{
    /// Sums of these can neither overflow nor round, so they do not depend on the order of rows.
    private static final Set<String> SUMMABLE = Set.of("tinyint", "smallint", "integer", "decimal(9, 2)");

    /// Each is written so that its result does not depend on the order of rows.
    private static final List<String> OTHER_AGGREGATES = List.of(
            "count_if(# IS NULL)",
            "bool_and(# IS NOT NULL)",
            "min_by(#, id)",
            "max_by(#, #)",
            "any_value(#) IS NULL",
            "sum(DISTINCT id % 100)",
            "avg(DISTINCT id / 7)",
            "round(ln(1 + stddev(id)), 6)",
            "approx_distinct(id % 100)",
            "cardinality(approx_set(id % 100))",
            "value_at_quantile(tdigest_agg(id), 1)",
            "count(*) FILTER (WHERE # IS NULL)");

    private final Random random;
    private final RandomTable table;
    private final RandomPredicates predicates;

    RandomAggregations(Random random, RandomTable table)
    {
        this.random = random;
        this.table = table;
        this.predicates = new RandomPredicates(random, table);
    }

    String draw()
    {
        String from = " FROM " + table.name() + Draw.oneOf(random, "", "", " WHERE id >= 8192", " WHERE id < 0", " WHERE " + predicates.draw(), " WHERE " + predicates.draw());
        if (random.nextInt(5) == 0) {
            List<String> outputs = List.of(column().name(), column().name(), "id");
            return digest(outputs, from + orderAndLimit(List.of(1, 2, 3)));
        }
        return groupBy(Stream.generate(this::key).limit(random.nextInt(4)).toList(), from);
    }

    /// An aggregation of the whole table that has `key` among its keys.
    String drawGroupedBy(String key)
    {
        return groupBy(Stream.concat(Stream.of(key), Stream.generate(this::key).limit(random.nextInt(2))).toList(), " FROM " + table.name());
    }

    private String groupBy(List<String> keys, String from)
    {
        List<String> aggregates = Stream.generate(this::aggregate).limit(keys.isEmpty() ? 1 + random.nextInt(3) : random.nextInt(4)).toList();
        List<String> outputs = Stream.concat(keys.stream(), aggregates.stream()).toList();
        if (keys.isEmpty()) {
            return digest(outputs, from);
        }
        List<Integer> keyPositions = IntStream.rangeClosed(1, keys.size()).boxed().toList();
        String grouped = from + keyPositions.stream().map(String::valueOf).collect(joining(", ", " GROUP BY ", ""));
        return digest(outputs, switch (random.nextInt(4)) {
            // The keys come last, and leave no ties
            case 0 -> grouped + orderAndLimit(Stream.concat(Stream.of(outputs.size()), keyPositions.stream()).distinct().toList());
            case 1 -> grouped + " HAVING count(*) > " + random.nextInt(5);
            default -> grouped;
        });
    }

    static String digest(List<String> outputs, String rest)
    {
        String names = IntStream.range(0, outputs.size()).mapToObj(position -> "o" + position).collect(joining(", "));
        return "SELECT count(*), checksum(ROW(%s)) FROM (SELECT %s%s) q(%s)".formatted(names, String.join(", ", outputs), rest, names);
    }

    private String orderAndLimit(List<Integer> positions)
    {
        return positions.stream()
                .map(position -> position + Draw.oneOf(random, " ASC", " DESC") + Draw.oneOf(random, " NULLS FIRST", " NULLS LAST"))
                .collect(joining(", ", " ORDER BY ", " LIMIT " + Draw.oneOf(random, "1", "3", "50", "9000")));
    }

    private String key()
    {
        RandomTable.Column column = column();
        if (random.nextInt(5) == 0) {
            return Draw.oneOf(random, "id / 8192", "id % 3", "id");
        }
        if (random.nextInt(6) == 0) {
            return "(%s)".formatted(predicates.draw());
        }
        if (random.nextInt(3) == 0) {
            return RandomFunctions.draw(random, column.pool()).apply(column.name());
        }
        return column.pool().isTime() && random.nextBoolean() ? predicates.timeFunction(column.pool()).apply(column.name()) : column.name();
    }

    private String aggregate()
    {
        RandomTable.Column column = column();
        if (random.nextInt(3) == 0) {
            String number = SUMMABLE.contains(column.pool().type()) ? column.name() : "id";
            return Draw.oneOf(random, "sum(%s)", "avg(%s)", "sum(%s * BIGINT '3' - id)", "avg(%s * 0.5 + 1)", "max(%s / 4e0)", "sum(CAST(id AS double))").replace("%s", number);
        }
        if (random.nextInt(3) == 0) {
            return Draw.oneOf(random, OTHER_AGGREGATES).replace("#", column.name());
        }
        return Draw.oneOf(random, "count(*)", "count(%s)", "count(DISTINCT %s)", "min(%s)", "max(%s)", "bool_or(%s IS NULL)").replace("%s", column.name());
    }

    private RandomTable.Column column()
    {
        return Draw.oneOf(random, table.columns());
    }
}
