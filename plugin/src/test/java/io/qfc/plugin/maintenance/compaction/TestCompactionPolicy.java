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
import org.roaringbitmap.RoaringBitmap;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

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
