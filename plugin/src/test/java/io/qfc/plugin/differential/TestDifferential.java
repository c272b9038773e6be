package io.qfc.plugin.differential;

import com.google.common.collect.Lists;
import io.airlift.slice.Slice;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.file.FileSummary;
import io.qfc.format.file.QfcWriter;
import io.qfc.format.file.WriterOptions;
import io.qfc.format.layout.LayoutStrategies;
import io.qfc.format.layout.LayoutStrategy;
import io.qfc.format.layout.WriteContext;
import io.qfc.format.schema.DataType;
import io.qfc.format.segment.SegmentSink;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.StatisticsCodec;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.Partition;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Snapshot;
import io.qfc.metastore.table.Table;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.QfcQueryRunner;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestDifferential
        extends AbstractQfcTest
{
    private static final int TYPES_PER_TABLE = 3;
    private static final int QUERIES_PER_UNION = 10;
    private static final int JOINS_PER_UNION = 4;

    private Differential differential;

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.withMemoryCatalog();
    }

    @BeforeEach
    void startCounting()
    {
        differential = new Differential(getQueryRunner());
    }

    @Test
    void testFilters()
    {
        checkFilters(1);
        differential.coverage().assertFiltersPushed(0.6);
        differential.coverage().assertJoinsPushed(0.1);
    }

    @Test
    @Tag("long")
    void testFiltersAtLength()
    {
        long first = Long.getLong("seed", 2);
        LongStream.range(first, first + Long.getLong("seeds", 20)).forEach(this::checkFilters);
        differential.coverage().assertFiltersPushed(0.6);
    }

    @Test
    void testAggregations()
    {
        checkAggregations(1);
        differential.coverage().assertAggregationsPushed(0.35);
    }

    @Test
    @Tag("long")
    void testAggregationsAtLength()
    {
        long first = Long.getLong("seed", 2);
        LongStream.range(first, first + Long.getLong("seeds", 20)).forEach(this::checkAggregations);
        differential.coverage().assertAggregationsPushed(0.35);
    }

    private void checkAggregations(long seed)
    {
        forTablesOfEveryType(seed, "aggregations", (random, table) -> {
            StatisticsLoss.inflict(QfcQueryRunner.table(getQueryRunner(), table.name()), random);
            differential.assertAgree(seed, random, Stream.generate(new RandomAggregations(random, table)::draw).limit(QUERIES_PER_UNION).toList());
        });
    }

    private void checkFilters(long seed)
    {
        forTablesOfEveryType(seed, "filters", (random, table) -> {
            checkFilters(seed, random, table, 2);
            checkJoin(seed, random, table);
            differential.assertAgree(seed, random, Stream.generate(new RandomJoins(random, table)::draw).limit(JOINS_PER_UNION).toList());
        });
    }

    /// Makes tables that between them have every type once.
    private void forTablesOfEveryType(long seed, String purpose, BiConsumer<Random, RandomTable> check)
    {
        Random random = new Random(seed);
        List<ValuePool> pools = new ArrayList<>(ValuePool.ALL);
        Collections.shuffle(pools, random);
        for (List<ValuePool> types : Lists.partition(pools, TYPES_PER_TABLE)) {
            RandomTable table = RandomTable.draw(random, purpose + "_" + seed, types);
            differential.create(table, random);
            check.accept(random, table);
            differential.drop(table.name());
        }
    }

    private void checkFilters(long seed, Random random, RandomTable table, int unions)
    {
        RandomPredicates predicates = new RandomPredicates(random, table);
        for (int union = 0; union < unions; union++) {
            differential.assertAgree(seed, random, Stream.generate(() -> "SELECT count(*), checksum(id), checksum(%s) FROM %s WHERE %s".formatted(Draw.oneOf(random, table.columns()).name(), table.name(), predicates.draw()))
                    .limit(QUERIES_PER_UNION)
                    .toList());
        }
    }

    /// The limit keeps the join with the engine, which then makes dynamic filters.
    private void checkJoin(long seed, Random random, RandomTable table)
    {
        RandomTable.Column column = Draw.oneOf(random, table.columns());
        differential.assertAgree(seed, random, List.of("SELECT count(*), checksum(a.id) FROM %1$s a JOIN (SELECT * FROM %1$s WHERE id %% 997 = %2$s LIMIT 1000) b ON a.%3$s %4$s b.%5$s".formatted(
                table.name(),
                random.nextInt(100),
                column.name(),
                Draw.oneOf(random, "=", "=", "<", "IS NOT DISTINCT FROM"),
                table.twinOf(column).name())));
    }

    /// The same rows pass with true zone maps and fail with ones whose maximum is one too low.
    @Test
    void testWrongZoneMapIsCaught()
            throws IOException
    {
        checkWithZoneMaximaLoweredBy(0);
        assertThatThrownBy(() -> checkWithZoneMaximaLoweredBy(1))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("shortcuts on");
    }

    private void checkWithZoneMaximaLoweredBy(int error)
            throws IOException
    {
        ValuePool pool = new ValuePool("bigint", LongStream.range(0, 6).mapToObj("BIGINT '%s'"::formatted).toList(), "%s");
        RandomTable table = new RandomTable("planted_" + error, List.of(new RandomTable.Column("a", pool), new RandomTable.Column("b", pool)), RandomTable.MAX_ROWS, "", "");
        assertUpdate("CREATE TABLE %s (id bigint, a bigint, b bigint)".formatted(table.name()));
        long[] ids = LongStream.range(0, table.rowCount()).toArray();
        ColumnArray values = new LongArray(LongStream.of(ids).map(id -> id / 4096).toArray(), null);
        append(table.name(), RecordBatch.of(new LongArray(ids, null), values, values), loweringZoneMaxima(error));
        computeActual("CREATE TABLE memory.default.%1$s AS SELECT * FROM %1$s".formatted(table.name()));
        checkFilters(1, new Random(1), table, 2);
    }

    private static LayoutStrategy loweringZoneMaxima(int error)
    {
        return (type, context) -> {
            SegmentSink sink = (bytes, content) -> context.segments().write(content == SegmentSink.Content.METADATA ? lowerMaxima(bytes, error) : bytes, content);
            return LayoutStrategies.structOfChunks().open(type, new WriteContext(sink, context.encodings(), context.goal()));
        };
    }

    private static Slice lowerMaxima(Slice zoneMap, int error)
    {
        ByteReader in = new ByteReader(zoneMap);
        ByteWriter out = new ByteWriter();
        while (in.remaining() > 0) {
            ColumnStatistics zone = StatisticsCodec.read(DataType.Primitive.INT64, in);
            StatisticsCodec.write(zone.withBounds(zone.min(), zone.max().map(max -> Scalar.of(((Scalar.Narrow) max).value() - error))), out);
        }
        return out.toSlice();
    }

    private void append(String tableName, RecordBatch rows, LayoutStrategy strategy)
            throws IOException
    {
        Table table = QfcQueryRunner.table(getQueryRunner(), tableName);
        Snapshot snapshot = table.snapshot();
        TableDirectory directory = table.directory();
        String name = directory.newDataFileName();
        FileSummary file;
        try (OutputStream output = directory.warehouse().store().create(directory.path(name))) {
            QfcWriter writer = QfcWriter.create(output, snapshot.definition().schema(), WriterOptions.builder().strategy(strategy).build());
            writer.write(rows);
            file = writer.finish();
        }
        DataFile entry = DataFile.of(name, file.version().number(), file.sizeBytes(), file.footerBytes(), file.rowCount(), snapshot.definition().fileSchema(), Partition.NONE, Map.of());
        table.begin(snapshot, Operation.APPEND, name).add(FileBatch.of(entry, Map.of())).commit();
    }
}
