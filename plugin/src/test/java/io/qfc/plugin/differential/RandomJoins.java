package io.qfc.plugin.differential;

import java.util.Random;

import static java.util.stream.Collectors.joining;

/// Draws equi-joins of a table with a few of its own rows.
record RandomJoins(Random random, RandomTable table)
{
    /// The result has a count and two checksums.
    String draw()
    {
        RandomTable.Column key = Draw.oneOf(random, table.columns());
        RandomTable.Column value = Draw.oneOf(random, table.columns());
        String fewRows = "id IN (%s)".formatted(random.ints(4, 0, table.rowCount()).mapToObj(Integer::toString).collect(joining(", ")));
        String small = "(SELECT id AS small_id, %s AS small_key, %s AS small_value FROM %s WHERE %s)".formatted(table.twinOf(key).name(), value.name(), table.name(), fewRows);
        String condition = key.name() + " = small_key";

        switch (random.nextInt(4)) {
            case 0 -> {
                small = "(SELECT id AS small_id, %s AS small_key, %s AS small_value FROM %s WHERE id %% 3 > 0)".formatted(key.name(), value.name(), table.name());
                condition = Draw.oneOf(random, "id = small_id", "id / 2 = small_id", "id = small_id AND " + condition);
            }
            case 1 -> condition += " AND id % 2 = small_id % 2";
            default -> {}
        }

        String join = Draw.oneOf(random, "%1$s JOIN %2$s", "%2$s JOIN %1$s", "%1$s LEFT JOIN %2$s", "%2$s RIGHT JOIN %1$s").formatted(table.name(), small);
        return "SELECT count(*), checksum((id, small_id)), checksum(%s) FROM %s ON %s".formatted(Draw.oneOf(random, "small_key", "small_value"), join, condition);
    }
}
