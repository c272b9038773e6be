package io.qfc.plugin;

import io.trino.testing.MaterializedRow;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

/// Interleaves random inserts, row changes, schema changes and maintenance, and after each compares the table with a model of it.
/// `-Dchanges.seeds=N` runs more histories.
final class TestRandomChanges
        extends AbstractQfcTest
{
    private static final int STEPS = 40;
    private static final int VALUES = 20;

    static IntStream seeds()
    {
        return IntStream.range(0, Integer.getInteger("changes.seeds", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void testHistory(int seed)
    {
        History history = new History("history_" + seed, new Random(seed));
        history.run("CREATE TABLE %s (id bigint, c0 smallint)" + (seed % 2 == 0 ? "" : " WITH (row_group_rows = 500)"));
        history.insert();
        for (int step = 0; step < STEPS; step++) {
            history.change();
            history.check();
        }
    }

    private final class History
    {
        private final String table;
        private final Random random;
        private final List<String> log = new ArrayList<>();
        private final List<String> columns = new ArrayList<>(List.of("c0"));
        /// By id; a column that a row lacks is null.
        private final NavigableMap<Long, Map<String, Long>> rows = new TreeMap<>();
        private long nextId;

        History(String table, Random random)
        {
            this.table = table;
            this.random = random;
        }

        void change()
        {
            switch (random.nextInt(12)) {
                case 0, 1, 2 -> insert();
                case 3, 4 -> delete();
                case 5, 6 -> update();
                case 7 -> merge();
                case 8 -> addColumn();
                case 9 -> dropOrRenameColumn();
                case 10 -> run("ALTER TABLE %s ALTER COLUMN " + anyColumn() + " SET DATA TYPE bigint");
                default -> run("ALTER TABLE %s EXECUTE optimize" + (random.nextBoolean() ? "" : " WHERE id > " + random.nextLong(nextId)));
            }
        }

        void insert()
        {
            int count = random.nextInt(4) == 0 ? 9_000 : random.nextInt(1, 50);
            Map<String, Integer> moduli = columns.stream().collect(toImmutableMap(Function.identity(), _ -> random.nextInt(1, VALUES)));
            String values = columns.stream().map(column -> "nullif(id %%%% %s, 3)".formatted(moduli.get(column))).collect(joining(", "));
            run("INSERT INTO %%s SELECT id, %s FROM UNNEST(sequence(%s, %s)) t(id)".formatted(values, nextId, nextId + count - 1));
            for (int i = 0; i < count; i++) {
                long id = nextId++;
                Map<String, Long> row = new HashMap<>();
                moduli.forEach((column, modulus) -> row.put(column, id % modulus));
                row.values().removeIf(value -> value == 3);
                rows.put(id, row);
            }
        }

        private void delete()
        {
            Condition condition = anyCondition();
            List<Long> ids = matching(condition);
            assertThat(run("DELETE FROM %s WHERE " + condition.sql())).as("%s", log).hasValue(ids.size());
            ids.forEach(rows::remove);
        }

        private void update()
        {
            Condition condition = anyCondition();
            String column = anyColumn();
            List<Long> ids = matching(condition);
            assertThat(run("UPDATE %%s SET %1$s = %1$s + 1 WHERE ".formatted(column) + condition.sql())).as("%s", log).hasValue(ids.size());
            ids.forEach(id -> row(id).computeIfPresent(column, (_, value) -> value + 1));
        }

        /// Deletes the even ids of a range, updates the odd ones, and brings back those that are missing.
        private void merge()
        {
            long first = random.nextLong(nextId);
            long last = Math.min(nextId - 1, first + 200);
            String column = anyColumn();
            String others = columns.stream().map(name -> name.equals(column) ? "1" : "NULL").collect(joining(", "));
            run(
                    """
                    MERGE INTO %%s USING (SELECT k FROM UNNEST(sequence(%s, %s)) t(k)) ON id = k
                    WHEN MATCHED AND k %%%% 2 = 0 THEN DELETE
                    WHEN MATCHED THEN UPDATE SET %s = NULL
                    WHEN NOT MATCHED THEN INSERT VALUES (k, %s)
                    """.formatted(first, last, column, others));
            for (long id = first; id <= last; id++) {
                if (!rows.containsKey(id)) {
                    rows.put(id, new HashMap<>(Map.of(column, 1L)));
                }
                else if (id % 2 == 0) {
                    rows.remove(id);
                }
                else {
                    row(id).remove(column);
                }
            }
        }

        private void addColumn()
        {
            String column = unusedName();
            long value = random.nextInt(VALUES);
            boolean hasDefault = random.nextBoolean();
            run("ALTER TABLE %%s ADD COLUMN %s integer %s AFTER id".formatted(column, hasDefault ? "DEFAULT " + value : ""));
            columns.addFirst(column);
            if (hasDefault) {
                rows.values().forEach(row -> row.put(column, value));
            }
        }

        private void dropOrRenameColumn()
        {
            String column = anyColumn();
            if (columns.size() > 1 && random.nextBoolean()) {
                run("ALTER TABLE %s DROP COLUMN " + column);
                columns.remove(column);
                rows.values().forEach(row -> row.remove(column));
                return;
            }
            String name = unusedName();
            run("ALTER TABLE %%s RENAME COLUMN %s TO %s".formatted(column, name));
            columns.set(columns.indexOf(column), name);
            rows.values().forEach(row -> row.compute(name, (_, _) -> row.get(column)));
            rows.values().forEach(row -> row.remove(column));
        }

        void check()
        {
            Condition condition = anyCondition();
            String column = anyColumn();
            String casts = columns.stream().map("CAST(%s AS bigint)"::formatted).collect(joining(", "));
            assertThat(select("SELECT id, %s FROM %s WHERE %s ORDER BY id".formatted(casts, table, condition.sql()))).as("%s after %s", condition.sql(), log)
                    .isEqualTo(matching(condition).stream().map(id -> Stream.concat(Stream.of(id), columns.stream().map(row(id)::get)).toList()).toList());

            List<Long> values = rows.values().stream().map(row -> row.get(column)).filter(Objects::nonNull).sorted().toList();
            assertThat(select("SELECT count(*), count(%1$s), coalesce(sum(%1$s), 0), CAST(max(%1$s) AS bigint) FROM %2$s".formatted(column, table))).as("%s after %s", column, log)
                    .containsExactly(Arrays.asList((long) rows.size(), (long) values.size(), values.stream().mapToLong(Long::longValue).sum(), values.isEmpty() ? null : values.getLast()));

            assertThat(select("SELECT id FROM %s ORDER BY id DESC LIMIT 3".formatted(table))).as("%s", log)
                    .isEqualTo(rows.descendingKeySet().stream().limit(3).map(List::of).toList());
        }

        private Condition anyCondition()
        {
            String column = anyColumn();
            long value = random.nextInt(VALUES);
            long bound = random.nextLong(nextId);
            return switch (random.nextInt(5)) {
                case 0 -> new Condition("%s = %s".formatted(column, value), id -> Objects.equals(row(id).get(column), value));
                case 1 -> new Condition(column + " IS NULL", id -> !row(id).containsKey(column));
                case 2 -> new Condition("id >= " + bound, id -> id >= bound);
                case 3 -> new Condition("mod(id, 7) = " + value % 7, id -> id % 7 == value % 7);
                default -> new Condition("id < %s AND %s > %s".formatted(bound, column, value), id -> id < bound && row(id).getOrDefault(column, value) > value);
            };
        }

        private List<Long> matching(Condition condition)
        {
            return rows.keySet().stream().filter(condition.test()::test).toList();
        }

        private Map<String, Long> row(long id)
        {
            return requireNonNull(rows.get(id));
        }

        private String anyColumn()
        {
            return columns.get(random.nextInt(columns.size()));
        }

        /// The lowest, so that names of dropped and renamed columns come back.
        private String unusedName()
        {
            return IntStream.rangeClosed(0, columns.size()).mapToObj(i -> "c" + i).filter(name -> !columns.contains(name)).findFirst().orElseThrow();
        }

        private List<List<Object>> select(String sql)
        {
            return computeActual(sql).getMaterializedRows().stream().map(MaterializedRow::getFields).toList();
        }

        OptionalLong run(String template)
        {
            log.add(template.formatted(table));
            return computeActual(log.getLast()).getUpdateCount();
        }
    }

    private record Condition(String sql, LongPredicate test) {}
}
