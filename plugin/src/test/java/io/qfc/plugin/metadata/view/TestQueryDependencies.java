package io.qfc.plugin.metadata.view;

import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.metastore.definition.TableDefinition;
import org.junit.jupiter.api.Test;

import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;

final class TestQueryDependencies
{
    private static final TableDefinition TABLE = TableDefinition.builder()
            .addColumn(Field.of("n", DataType.Primitive.INT64))
            .addColumn(Field.of("ts", new DataType.Timestamp(3, false)))
            .addColumn(Field.of("Seen At", new DataType.Timestamp(3, true)))
            .addColumn(Field.of("history", DataType.ListOf.of(new DataType.Timestamp(3, true))))
            .addColumn(Field.of("opens", new DataType.Time(3, false)))
            .build();

    @Test
    void testNoDependencies()
    {
        assertAll(
                new QueryDependencies(false, false, false, false),
                "SELECT n * 2, count(*) FROM t GROUP BY 1",
                "SELECT date_trunc('day', ts) FROM t WHERE ts > TIMESTAMP '2001-01-01 00:00:00.5'",
                "SELECT date_trunc('day', \"seen at\") FROM t",
                "SELECT opens, n now, n format FROM t",
                "SELECT 'now() it''s current_date TABLESAMPLE \"$path\"' FROM t",
                "SELECT '" + "long ".repeat(100_000) + "' FROM t");
    }

    @Test
    void testUntracked()
    {
        assertAll(
                new QueryDependencies(true, false, false, false),
                "SELECT \"now\"() FROM t",
                "SELECT '\"', CURRENT_USER, '\"' FROM t",
                "SELECT n \"it's\" FROM t TABLESAMPLE SYSTEM (1)",
                "SELECT CAST(opens AS timestamp) FROM t");
    }

    @Test
    void testTimeZone()
    {
        assertAll(
                new QueryDependencies(false, true, false, false),
                "SELECT from_unixtime(n) FROM t",
                "SELECT CAST(ts AS timestamp(3) WITH TIME ZONE) FROM t",
                "SELECT ts AT TIME ZONE 'UTC' FROM t",
                "SELECT n FROM t WHERE ts < \"Seen At\"",
                "SELECT n FROM t WHERE history[1] < DATE '2001-01-01'",
                "SELECT n FROM t WHERE ts < TIMESTAMP '2001-01-01 00:00:00 +09:00'",
                "SELECT a < b FROM (SELECT * FROM t) u (x, a, b, c, d)",
                "SELECT n FROM t FOR TIMESTAMP AS OF DATE '2001-01-01'");
    }

    @Test
    void testLocaleAndPaths()
    {
        assertAll(new QueryDependencies(false, false, true, false), "SELECT format('%,d', n) FROM t");
        assertAll(new QueryDependencies(false, false, false, true), "SELECT n FROM t WHERE t.\"$PATH\" LIKE '%a%'");
    }

    private static void assertAll(QueryDependencies expected, String... queries)
    {
        for (String query : queries) {
            assertThat(QueryDependencies.ofSql(List.of(query), List.of(TABLE))).as("%.100s", query).isEqualTo(expected);
        }
    }
}
