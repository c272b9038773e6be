package io.qfc.plugin.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;

/// A table of random types, data and layout. Column `id` numbers its rows. Each type comes twice, as a
/// column and as a field of the row `r`, so that two values of it can be compared.
///
/// @param properties the `WITH` clause for qfc
/// @param query gives the rows
record RandomTable(String name, List<Column> columns, int rowCount, String properties, String query)
{
    /// Three zones.
    static final int MAX_ROWS = 20_000;

    record Column(String name, ValuePool pool) {}

    static RandomTable draw(Random random, String name, List<ValuePool> pools)
    {
        boolean rowGroups = random.nextBoolean();
        int rowCount = rowGroups ? 1 + random.nextInt(3000) : MAX_ROWS;
        String properties = "WITH (compression = '%s'%s%s)".formatted(
                Draw.oneOf(random, "FAST", "SMALL", "NONE"),
                rowGroups ? ", layout = 'ROW_GROUPS', row_group_rows = " + Draw.oneOf(random, "150", "1024") : "",
                arrangement(random, pools));

        List<Column> columns = new ArrayList<>();
        List<String> selected = new ArrayList<>();
        List<String> fields = new ArrayList<>();
        List<String> fieldTypes = new ArrayList<>();
        for (ValuePool pool : pools) {
            int index = fields.size();
            columns.add(new Column("c" + index, pool));
            columns.add(new Column("r.f" + index, pool));
            selected.add("%s AS c%s".formatted(values(random, pool, rowCount), index));
            fields.add(values(random, pool, rowCount));
            fieldTypes.add("f%s %s".formatted(index, pool.type()));
        }
        String query = "SELECT id, %s, IF(id %% 17 <> 3, CAST(ROW(%s) AS row(%s))) AS r FROM (SELECT a * 1000 + b AS id FROM UNNEST(sequence(0, %s)) x(a), UNNEST(sequence(0, 999)) y(b)) WHERE id < %s".formatted(
                String.join(", ", selected),
                String.join(", ", fields),
                String.join(", ", fieldTypes),
                rowCount / 1000,
                rowCount);
        return new RandomTable(name, columns, rowCount, properties, query);
    }

    /// Sorts, buckets and adds bloom filters, each now and then. Only sorting takes `number`.
    private static String arrangement(Random random, List<ValuePool> pools)
    {
        int index = random.nextInt(pools.size());
        String field = Draw.oneOf(random, "c", "r.f") + index;
        boolean hashed = !pools.get(index).type().equals("number");
        return (random.nextInt(3) == 0 ? ", sorted_by = ARRAY['\"%s\" %s']".formatted(field, Draw.oneOf(random, "ASC", "DESC")) : "")
                + (random.nextInt(4) == 0 && hashed ? ", partitioning = ARRAY['bucket(\"%s\", 2)']".formatted(field) : "")
                + (random.nextBoolean() && hashed ? ", bloom_filter_columns = ARRAY['c%1$s', 'r.f%1$s']".formatted(index) : "");
    }

    /// Each shape of data leads the writer to other encodings.
    private static String values(Random random, ValuePool pool, int rowCount)
    {
        int size = pool.values().size();
        String noise = "((id + %s) * (id + 7) * 2654435761 %% 1000003)".formatted(random.nextInt(1000));
        UnaryOperator<String> pooled = index -> "ARRAY[%s][1 + (%s) %% %s]".formatted(String.join(", ", pool.values()), index, size);
        String values = switch (random.nextInt(7)) {
            case 0, 1 -> pooled.apply("id * %s / %s".formatted(size, rowCount));
            case 2 -> pooled.apply(noise);
            case 3 -> pooled.apply("id / " + Draw.oneOf(random, "50", "8192", "100000"));
            case 4 -> pool.spread().formatted("id");
            case 5 -> pool.spread().formatted("(%s %% %s)".formatted(noise, MAX_ROWS));
            default -> "IF(%s %% 100 = 0, %s, %s)".formatted(noise, pooled.apply("id"), pool.spread().formatted("(id % 500)"));
        };
        return switch (random.nextInt(5)) {
            case 0 -> "IF(%s %% 4 <> 0, %s)".formatted(noise, values);
            case 1 -> "IF(id > %s, %s)".formatted(rowCount / 2, values);
            default -> values;
        };
    }

    /// The other column of the same type, or the column itself if there is none.
    Column twinOf(Column column)
    {
        return columns.stream().filter(other -> !other.equals(column) && other.pool().equals(column.pool())).findFirst().orElse(column);
    }
}
