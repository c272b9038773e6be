package io.qfc.plugin.maintenance.compaction;

import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.SortField;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.Partition;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.testing.MemoryStore;
import io.qfc.metastore.testing.Numbers;
import io.qfc.metastore.testing.TickingClock;
import io.qfc.plugin.metadata.property.WriteSettings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roaringbitmap.RoaringBitmap;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

final class TestCompactionPolicy
{
    private static final long SMALL = 100;
    private static final List<PartitionField> BY_HUNDREDS = List.of(new PartitionField(1, PartitionField.Transform.TRUNCATE, 100));
    private static final TableDefinition TABLE = TableDefinition.builder().addColumn(Field.of("n", DataType.Primitive.INT8)).setPartitioning(BY_HUNDREDS).build();

    private final TableDirectory directory = new Numbers(new MemoryStore(), new TickingClock()).create().table().directory();

    @Test
    void testSmallFilesMergeWithinAPartition()
    {
        DataFile first = file(TABLE, 0, SMALL - 1);
        DataFile second = file(TABLE, 0, 1);
        assertThat(choose(TABLE, first, file(TABLE, 0, SMALL), file(TABLE, 100, 1), second)).containsExactly(first, second);
    }

    @Test
    void testOutdatedFilesAreRewrittenAloneAndAtAnySize()
    {
        DataFile large = file(TABLE, 0, 10 * SMALL);
        assertThat(choose(TABLE, large)).isEmpty();

        DataFile withDeletes = large.with(false, Optional.of(directory.writeDeletedRows(RoaringBitmap.bitmapOf(0))));
        assertThat(choose(TABLE, withDeletes)).containsExactly(withDeletes);
        assertThat(choose(TABLE.toBuilder().setPartitioning(List.of()).build(), large)).containsExactly(large);
        assertThat(choose(TABLE.toBuilder().setSortOrder(List.of(new SortField(1, true, true))).build(), large)).containsExactly(large);
    }

    @Test
    void testFilesMeetAcrossAWidening()
    {
        TableDefinition widened = TABLE.toBuilder().setType(1, DataType.Primitive.INT32).build();
        DataFile before = file(TABLE, Byte.MIN_VALUE, 1);
        DataFile after = file(widened, -200, 1);
        assertThat(choose(widened, before, after)).containsExactly(before, after);
    }

    @Test
    void testStepNeedsEnoughFilesOfOneSize()
    {
        List<DataFile> files = new ArrayList<>(List.of(file(TABLE, 0, SMALL), file(TABLE, 0, SMALL / 2), file(TABLE, 100, 1)));
        List<DataFile> tier = Stream.generate(() -> file(TABLE, 0, 1)).limit(5).toList();
        files.addAll(tier.subList(0, 4));
        assertThat(nextStep(SMALL, files)).isEmpty();
        files.add(tier.getLast());
        assertThat(nextStep(SMALL, files)).containsExactlyInAnyOrderElementsOf(tier);
    }

    @Test
    void testStepFoldsInARealShareOfDeletes()
    {
        assertThat(nextStep(SMALL, List.of(withDeletes(file(TABLE, 0, 2 * SMALL), 0)))).isEmpty();
        assertThat(nextStep(SMALL, List.of(withDeletes(file(TABLE, 0, 2 * SMALL), 0, 1)))).hasSize(1);
        assertThat(nextStep(SMALL, List.of(withDeletes(file(TABLE, 0, 100 * SMALL), 0, 1)))).as("a large rewrite").isEmpty();
    }

    /// A feed of equal files, with a step after every few of them.
    @ParameterizedTest
    @CsvSource({"1500, 5", "1500, 100", "15000, 5", "15000, 100"})
    void testFeedKeepsFewFilesAndIsRewrittenFewTimes(int commits, int commitsPerStep)
    {
        long commitBytes = 100_000;
        long smallFileBytes = 32 << 20;
        List<DataFile> files = new ArrayList<>();
        long writtenBytes = 0;
        for (int commit = 1; commit <= commits; commit++) {
            files.add(file(TABLE, 0, commitBytes));
            if (commit % commitsPerStep == 0) {
                writtenBytes += merge(files, nextStep(smallFileBytes, files));
            }
        }
        for (List<DataFile> step = nextStep(smallFileBytes, files); !step.isEmpty(); step = nextStep(smallFileBytes, files)) {
            writtenBytes += merge(files, step);
        }
        assertThat(files).filteredOn(file -> file.sizeBytes() < smallFileBytes).hasSizeLessThan(20);
        assertThat(writtenBytes).isLessThanOrEqualTo(5 * commits * commitBytes);
    }

    private long merge(List<DataFile> files, List<DataFile> step)
    {
        long bytes = step.stream().mapToLong(DataFile::sizeBytes).sum();
        if (files.removeAll(Set.copyOf(step))) {
            files.add(file(TABLE, 0, bytes));
        }
        return bytes;
    }

    private static List<DataFile> nextStep(long smallFileBytes, List<DataFile> files)
    {
        return new CompactionPolicy(TABLE, smallFileBytes).nextStep(files.iterator());
    }

    private DataFile withDeletes(DataFile file, int... positions)
    {
        return file.with(false, Optional.of(directory.writeDeletedRows(RoaringBitmap.bitmapOf(positions))));
    }

    private static List<DataFile> choose(TableDefinition table, DataFile... files)
    {
        return new CompactionPolicy(table, SMALL).choose(List.of(files).iterator());
    }

    private DataFile file(TableDefinition table, long partition, long sizeBytes)
    {
        Partition values = new Partition(BY_HUNDREDS, List.of(Optional.of(Scalar.of(partition))));
        return DataFile.of(directory.newDataFileName(), 2, sizeBytes, 0, 10, table.fileSchema(), values, Map.of())
                .withSettingsDigest(OptionalLong.of(WriteSettings.of(table).digest()));
    }
}
