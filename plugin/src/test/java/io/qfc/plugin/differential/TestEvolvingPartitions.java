package io.qfc.plugin.differential;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.trino.Session;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;

import static io.qfc.plugin.TestingLists.concat;
import static org.assertj.core.api.Assertions.assertThat;

/// The differential test for the proof that the splits of an aggregation share no group. It runs on three nodes, over
/// tables whose partition columns are widened and whose partitioning changes while rows with the same values keep coming.
final class TestEvolvingPartitions
        extends AbstractQfcTest
{
    private static final int ROWS_PER_INSERT = 60;

    /// A type of a partition column, and one that it can be widened to.
    private record Source(String type, String wider) {}

    private record Transform(List<String> forms, List<Source> sources) {}

    private static final List<Source> NUMBERS = List.of(
            new Source("tinyint", "integer"),
            new Source("smallint", "bigint"),
            new Source("integer", "bigint"),
            new Source("decimal(9, 2)", "decimal(12, 2)"),
            new Source("decimal(9, 2)", "decimal(30, 2)"));
    private static final List<Source> TIMES = List.of(
            new Source("timestamp(3)", "timestamp(9)"),
            new Source("timestamp(6)", "timestamp(12)"),
            new Source("timestamp(3) with time zone", "timestamp(6) with time zone"));
    private static final List<Source> DAYS = concat(TIMES, List.of(new Source("date", "date")));
    private static final List<Source> TEXT = List.of(new Source("varchar(3)", "varchar"));
    private static final List<Source> FLOATS = List.of(new Source("real", "double"));
    private static final List<Source> ANY = concat(NUMBERS, DAYS, TEXT, List.of(new Source("time(3) with time zone", "time(6) with time zone")));

    private static final List<Transform> TRANSFORMS = List.of(
            new Transform(List.of("%s"), ANY),
            new Transform(List.of("%s"), FLOATS),
            new Transform(List.of("year(%s)"), DAYS),
            new Transform(List.of("month(%s)"), DAYS),
            new Transform(List.of("day(%s)"), DAYS),
            new Transform(List.of("hour(%s)"), TIMES),
            new Transform(List.of("bucket(%s, 3)", "bucket(%s, 4)"), concat(ANY, FLOATS)),
            new Transform(List.of("truncate(%s, 100)", "truncate(%s, 10)"), NUMBERS),
            new Transform(List.of("truncate(%s, 1)", "truncate(%s, 2)"), TEXT),
            new Transform(List.of("void(%s)"), ANY));

    @Override
    protected int nodeCount()
    {
        return 3;
    }

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.withMemoryCatalog();
    }

    @Test
    void testEveryTransform()
    {
        check(LongStream.of(1));
    }

    @Test
    @Tag("long")
    void testEveryTransformAtLength()
    {
        long first = Long.getLong("seed", 2);
        check(LongStream.range(first, first + Long.getLong("seeds", 20)));
    }

    @Test
    void testTruncatedLeastValuesAfterWidening()
    {
        computeActual("CREATE TABLE least (x tinyint, y decimal(3, 0)) WITH (partitioning = ARRAY['truncate(x, 100)', 'truncate(y, 100)'])");
        String insert = "INSERT INTO least VALUES (-101, -950), (-102, -951)";
        computeActual(insert);
        computeActual("ALTER TABLE least ALTER COLUMN x SET DATA TYPE integer");
        computeActual("ALTER TABLE least ALTER COLUMN y SET DATA TYPE decimal(20, 0)");
        computeActual(insert);

        Session divided = Session.builder(getSession()).setCatalogSessionProperty("qfc", "aggregation_min_split_rows", "1").build();
        assertThat(query(divided, "SELECT x, count(*) FROM least GROUP BY x")).matches("VALUES (-101, BIGINT '2'), (-102, 2)");
        assertThat(computeActual(divided, "SELECT y FROM least GROUP BY y").getRowCount()).isEqualTo(2);
        assertThat(query("SELECT partition.x_trunc, file_count FROM \"least$partitions\"")).matches("VALUES (-200, BIGINT '2')");
    }

    /// For each seed, makes tables of two partition columns that between them have every transform.
    private void check(LongStream seeds)
    {
        Differential differential = new Differential(getQueryRunner());
        seeds.forEach(seed -> {
            Random random = new Random(seed);
            List<Transform> transforms = new ArrayList<>(TRANSFORMS);
            Collections.shuffle(transforms, random);
            for (List<Transform> pair : Lists.partition(transforms, 2)) {
                new History(differential, seed, random, pair).run();
            }
        });
        differential.coverage().assertAggregationsPushed(0.6);
        differential.coverage().assertAggregationsDivided(0.25);
    }

    private static final class History
    {
        private static final String TABLE = "evolving";
        private static final List<String> COLUMNS = List.of("p", "q");

        private final Differential differential;
        private final long seed;
        private final Random random;
        private final List<Transform> transforms;
        private final List<Source> sources;
        private int rowCount;

        History(Differential differential, long seed, Random random, List<Transform> transforms)
        {
            this.differential = differential;
            this.seed = seed;
            this.random = random;
            this.transforms = transforms;
            this.sources = transforms.stream().map(transform -> Draw.oneOf(random, transform.sources())).toList();
        }

        void run()
        {
            // The oracle has the final types from the start.
            String create = "CREATE TABLE %s (id bigint, p %s, q %s)";
            differential.onOracle(create.formatted(TABLE, sources.get(0).wider(), sources.get(1).wider()));
            String partitioning = "partitioning = ARRAY['%s', '%s']".formatted(field(0), field(1));
            differential.onQfc(create.formatted(TABLE, sources.get(0).type(), sources.get(1).type()) + " WITH (" + partitioning + ")");
            insert();
            for (int column = 0; column < COLUMNS.size(); column++) {
                differential.onQfc("ALTER TABLE %s ALTER COLUMN %s SET DATA TYPE %s".formatted(TABLE, COLUMNS.get(column), sources.get(column).wider()));
            }
            insert();
            assertAgree(aggregations -> List.of(groups("p"), groups("q"), aggregations.drawGroupedBy("p"), aggregations.drawGroupedBy("q"), aggregations.draw()));

            // Old files keep their partitioning beside the new ones, unless they are rewritten.
            int kept = random.nextInt(COLUMNS.size());
            differential.onQfc("ALTER TABLE %s SET PROPERTIES partitioning = ARRAY['%s']".formatted(TABLE, field(kept)));
            insert();
            if (random.nextInt(3) == 0) {
                differential.onQfc("ALTER TABLE %s EXECUTE optimize".formatted(TABLE));
            }
            assertAgree(aggregations -> List.of(groups(COLUMNS.get(kept)), aggregations.drawGroupedBy(COLUMNS.get(kept)), aggregations.draw()));
            differential.drop(TABLE);
        }

        private String field(int column)
        {
            return Draw.oneOf(random, transforms.get(column).forms()).formatted(COLUMNS.get(column));
        }

        /// Every insert has every value of both pools. The two columns go together, which keeps the partitions few.
        private void insert()
        {
            List<String> values = sources.stream().map(source -> ValuePool.of(source.type()).values())
                    .map(pool -> "ARRAY[%s, NULL][1 + (id %% 12) %% %s]".formatted(String.join(", ", pool), pool.size() + 1))
                    .toList();
            String rows = "SELECT id, %s FROM UNNEST(sequence(%s, %s)) u(id)".formatted(String.join(", ", values), rowCount, rowCount + ROWS_PER_INSERT - 1);
            differential.onOracle("INSERT INTO %s %s".formatted(TABLE, rows));
            differential.onQfc("INSERT INTO %s SELECT * FROM memory.default.%1$s WHERE id >= %2$s".formatted(TABLE, rowCount));
            rowCount += ROWS_PER_INSERT;
        }

        private static String groups(String key)
        {
            return "SELECT count(*), checksum(ROW(k, n, total)) FROM (SELECT %s, count(*), sum(id %% 7) FROM %s GROUP BY 1) g(k, n, total)".formatted(key, TABLE);
        }

        private void assertAgree(Function<RandomAggregations, List<String>> queries)
        {
            List<RandomTable.Column> columns = Streams.zip(COLUMNS.stream(), sources.stream(), (name, source) -> new RandomTable.Column(name, ValuePool.of(source.type()).widenTo(source.wider()))).toList();
            differential.assertAgree(seed, random, queries.apply(new RandomAggregations(random, new RandomTable(TABLE, columns, rowCount, "", ""))));
        }
    }
}
