package io.qfc.plugin.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static java.util.stream.Collectors.joining;

/// Draws a rollup for a table, and aggregations that need only its keys and its measures.
final class RandomRollups
{
    private static final List<String> MEASURES = List.of("count(%s)", "min(%s)", "max(%s)", "count(DISTINCT %s)");

    private final Random random;
    private final RandomTable table;
    private final List<RandomTable.Column> keys;
    private final List<String> measures = new ArrayList<>(List.of("count(*)", "avg(id)"));
    private final RandomPredicates predicates;

    /// The table's first two types become keys, and its last is measured.
    RandomRollups(Random random, RandomTable table)
    {
        this.random = random;
        this.table = table;
        this.keys = List.of(table.columns().get(random.nextInt(2)), table.columns().get(2 + random.nextInt(2)));
        this.measures.add(Draw.oneOf(random, MEASURES).formatted(table.columns().getLast().name()));
        this.predicates = new RandomPredicates(random, new RandomTable(table.name(), keys, table.rowCount(), "", ""));
    }

    String drawDefinition()
    {
        return String.join(", ", measures) + keys.stream().map(this::drawTransform).collect(joining(", ", " BY ", ""));
    }

    private String drawTransform(RandomTable.Column key)
    {
        String type = key.pool().type();
        if (key.pool().isTime()) {
            return Draw.oneOf(random, "day(%s)", "day(%s)", "month(%s)", type.equals("date") ? "%s" : "hour(%s)").formatted(key.name());
        }
        boolean truncates = (type.endsWith("int") || type.startsWith("decimal") || type.equals("integer")) && random.nextBoolean();
        return truncates ? "truncate(%s, 100)".formatted(key.name()) : key.name();
    }

    String drawQuery()
    {
        List<String> groups = Stream.generate(this::drawKey).limit(random.nextInt(3)).toList();
        List<String> outputs = new ArrayList<>(groups);
        outputs.add(Draw.oneOf(random, measures));
        outputs.add(Draw.oneOf(random, "sum(id)", "count_if(%s)".formatted(predicates.draw()), "max(%s)".formatted(drawKey())));
        String filter = random.nextBoolean() ? " WHERE " + predicates.draw() : "";
        String groupBy = groups.isEmpty() ? "" : IntStream.rangeClosed(1, groups.size()).mapToObj(String::valueOf).collect(joining(", ", " GROUP BY ", ""));
        return RandomAggregations.digest(outputs, " FROM " + table.name() + filter + groupBy);
    }

    private String drawKey()
    {
        RandomTable.Column key = Draw.oneOf(random, keys);
        if (key.pool().isTime()) {
            return predicates.timeFunction(key.pool()).apply(key.name());
        }
        return random.nextBoolean() ? key.name() : RandomFunctions.draw(random, key.pool()).apply(key.name());
    }
}
