package io.qfc.plugin.write;

import io.airlift.units.DataSize;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.compute.sort.OpaqueOrders;
import io.qfc.format.file.QfcFile;
import io.qfc.format.file.WriterOptions;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.segment.ByteSource;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.definition.DefinitionBuilder;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.SortField;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.store.LocalStore;
import io.qfc.plugin.rollup.RollupWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static io.airlift.units.DataSize.Unit.MEGABYTE;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

/// Writes rows of a partition number and a random value within a small budget.
final class TestArrangingWriters
{
    private static final DataType INT64 = DataType.Primitive.INT64;
    private static final long MEMORY = 2 << 20;
    private static final int BATCHES = 60;
    private static final int BATCH_ROWS = 4000;

    @Test
    void testManyMorePartitionsThanOpenFiles(@TempDir Path root)
            throws IOException
    {
        Random random = new Random(1);
        assertThat(filesPerPartition(write(root, false, config(root), _ -> random.nextInt(100)))).hasSize(100).containsOnly(1L);
    }

    @Test
    void testPartitionsThatComeAndGoAndComeBack(@TempDir Path root)
            throws IOException
    {
        assertThat(filesPerPartition(write(root, false, config(root), row -> row / 3000 % 20))).hasSize(20).containsOnly(1L, 2L);
    }

    @Test
    void testFewPartitionsAreNotSpilled(@TempDir Path root)
            throws IOException
    {
        WriterBufferConfig config = config(root).setWriterMemory(DataSize.of(16, MEGABYTE));
        assertThat(filesPerPartition(write(root, false, config, row -> row % 3))).containsExactly(1L, 1L, 1L);
        assertThat(config.getSortSpillDirectory()).doesNotExist();
    }

    @Test
    void testSortedFilesAndTheLimitOfSpill(@TempDir Path root)
            throws IOException
    {
        assertThat(filesPerPartition(write(root, true, config(root), row -> row % 3))).containsExactly(1L, 1L, 1L);
        assertThat(root.resolve("spill")).isEmptyDirectory();
        assertThat(filesPerPartition(write(root, true, config(root).setMaxSortSpillSize(DataSize.of(1, MEGABYTE)), row -> row % 3))).hasSize(3).allMatch(files -> files == 2 || files == 3);
    }

    @Test
    void testAbortLeavesNothing(@TempDir Path root)
            throws IOException
    {
        BatchWriter writer = BatchWriterFactory.create(target(root, false), config(root), OpaqueOrders.NONE);
        Random random = new Random(1);
        feed(writer, MEMORY, row -> row % 2 == 0 ? row / 20_000 : random.nextInt(100));
        assertThat(regularFiles(root)).isNotEmpty();
        assertThat(root.resolve("spill")).exists();
        writer.abort();
        assertThat(regularFiles(root)).isEmpty();
    }

    @Test
    void testIdlePartitionsCostAlmostNothing(@TempDir Path root)
            throws IOException
    {
        BatchWriter writer = BatchWriterFactory.create(target(root, false), config(root).setWriterMemory(DataSize.of(8, MEGABYTE)), OpaqueOrders.NONE);
        assertThat(writer.retainedBytes()).isLessThan(1000);
        feed(writer, 8 << 20, row -> row % 2);
        long busy = writer.retainedBytes();
        writer.closeIdle();
        writer.closeIdle();
        // What is left is the rows that have not yet been routed
        assertThat(writer.retainedBytes()).isLessThan(Math.min(busy / 2, 1 << 20));
        assertThat(writer.finish().rowCount()).isEqualTo(BATCHES * BATCH_ROWS);
    }

    private static WriterBufferConfig config(Path root)
    {
        return new WriterBufferConfig().setWriterMemory(DataSize.ofBytes(MEMORY)).setMaxOpenPartitions(4).setSortSpillDirectory(root.resolve("spill"));
    }

    private static WriteTarget target(Path root, boolean sorted)
    {
        DefinitionBuilder table = TableDefinition.builder().addColumn(Field.of("p", INT64)).addColumn(Field.of("v", INT64));
        table.setPartitioning(List.of(PartitionField.of(table.columns().getFirst().id(), PartitionField.Transform.IDENTITY)));
        table.setSortOrder(sorted ? List.of(new SortField(table.columns().getLast().id(), true, true)) : List.of());
        Catalog catalog = new Catalog(new LocalStore(root), 1 << 20);
        return new WriteTarget(catalog.directory(catalog.newTableId()), table.build(), WriterOptions.defaults(), RollupWriter.Settings.NONE, Long.MAX_VALUE);
    }

    /// Returns the sum of the values.
    private static long feed(BatchWriter writer, long memory, LongUnaryOperator partitionOfRow)
            throws IOException
    {
        Random random = new Random(2);
        long sum = 0;
        long peakBytes = 0;
        for (long batch = 0; batch < BATCHES; batch++) {
            long[] values = random.longs(BATCH_ROWS).toArray();
            sum += Arrays.stream(values).sum();
            writer.write(RecordBatch.of(new LongArray(LongStream.range(batch * BATCH_ROWS, (batch + 1) * BATCH_ROWS).map(partitionOfRow).toArray(), null), new LongArray(values, null)));
            peakBytes = Math.max(peakBytes, writer.retainedBytes());
        }
        assertThat(peakBytes).isBetween(memory / 16, memory + memory / 8);
        return sum;
    }

    /// Checks that every row is in a file of its partition, and in order if asked.
    private static List<DataFile> write(Path root, boolean sorted, WriterBufferConfig config, LongUnaryOperator partitionOfRow)
            throws IOException
    {
        WriteTarget target = target(root, sorted);
        BatchWriter writer = BatchWriterFactory.create(target, config, OpaqueOrders.NONE);
        long sum = feed(writer, config.getWriterMemory().toBytes(), partitionOfRow);
        FileBatch written = writer.finish();
        assertThat(written.rowCount()).isEqualTo(BATCHES * BATCH_ROWS);
        assertThat(writer.writtenBytes()).isEqualTo(written.files().stream().mapToLong(DataFile::sizeBytes).sum());

        for (DataFile file : written.files()) {
            try (ByteSource source = ByteSource.open(root.resolve(target.directory().path(file.name())))) {
                QfcFile stored = QfcFile.open(source);
                List<RecordBatch> batches = new ArrayList<>();
                stored.scan(source, ScanRequest.of(stored.schema())).forEach(batch -> batches.add(batch.load()));
                RecordBatch rows = RecordBatch.concat(batches);
                long[] values = ((IntegerArray) rows.column(1).flatten()).toLongs();
                assertThat(Arrays.stream(((IntegerArray) rows.column(0).flatten()).toLongs()).distinct().<Scalar>mapToObj(Scalar::of)).containsExactly(file.partition().values().getFirst().orElseThrow());
                if (sorted) {
                    assertThat(values).isSorted();
                }
                sum -= Arrays.stream(values).sum();
            }
        }
        assertThat(sum).isZero();
        return written.files();
    }

    private static Collection<Long> filesPerPartition(List<DataFile> files)
    {
        return files.stream().collect(groupingBy(DataFile::partition, Collectors.counting())).values();
    }

    private static List<Path> regularFiles(Path root)
            throws IOException
    {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }
}
