package io.qfc.metastore.table;

import com.google.common.collect.ImmutableList;
import io.airlift.slice.Slices;
import io.qfc.format.array.Scalar;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.expression.Verdict;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Member;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.definition.DefinitionBuilder;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.Partition;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.testing.MemoryStore;
import io.qfc.metastore.testing.Numbers;
import io.qfc.metastore.testing.TickingClock;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.RoaringBitmap;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestEvolvedStatistics
{
    private final TickingClock clock = new TickingClock();
    private final MemoryStore store = new MemoryStore(clock);
    private final Numbers numbers = new Numbers(store, clock).create(1, 2, 3);

    @Test
    void testAddedColumnHasItsDefaultInOlderFiles()
    {
        numbers.deleting(value -> value == 1).commit();
        numbers.insert(4);
        alter(builder -> builder.addColumn(1, Field.of("d", Numbers.TYPE).withNullable(false), Optional.empty(), Optional.of("7"), Optional.of(Scalar.of(7))));
        Snapshot snapshot = alter(builder -> builder.setColumnDefault(2, Optional.of("8")).addColumn(Field.of("e", Numbers.TYPE)));
        assertThat(snapshot.statistics(2)).isEqualTo(ColumnStatistics.constant(Numbers.TYPE, Scalar.of(7), 3));
        assertThat(snapshot.distinctCount(2)).hasValue(1);
        assertThat(snapshot.statistics(3)).isEqualTo(ColumnStatistics.allNull(3));
        assertThat(snapshot.distinctCount(3)).hasValue(0);

        RowPredicate seven = RowPredicate.test(FieldPath.of(1), Numbers.TYPE, ValueSet.of(Numbers.TYPE, ValueRange.equalTo(Scalar.of(7))));
        assertThat(Numbers.files(snapshot)).hasSize(2).allMatch(file -> new Pruner(snapshot.definition(), seven).judge(file) == Verdict.ALL);
        assertThat(numbers.table().rollback(1).statistics(2)).isEqualTo(ColumnStatistics.constant(Numbers.TYPE, Scalar.of(7), 3));
    }

    @Test
    void testColumnAddedUnderDroppedNameIsEmpty()
    {
        Snapshot snapshot = alter(builder -> builder.addColumn(Field.of("other", Numbers.TYPE)).dropField(Numbers.ID).addColumn(Field.of("n", Numbers.TYPE)));
        assertThat(snapshot.statistics(snapshot.definition().findColumn("n").orElseThrow().id())).isEqualTo(ColumnStatistics.allNull(3));
    }

    @Test
    void testDefinitionMustFitExistingRows()
    {
        assertThatThrownBy(() -> alter(builder -> builder.addColumn(Field.of("d", Numbers.TYPE).withNullable(false)))).hasMessageContaining("cannot be NOT NULL");
        TableDefinition unrelated = TableDefinition.builder().addColumn(Field.of("n", DataType.Utf8.UNBOUNDED)).build();
        assertThatThrownBy(() -> numbers.table().alter(_ -> unrelated)).hasMessageContaining("cannot be read with the new type");
        assertThatThrownBy(numbers.begin(Operation.APPEND).add(batch(unrelated, Partition.NONE, Map.of()))::commit).hasMessageContaining("does not fit column 'n'");
    }

    @Test
    void testWidenedMembersAndPartitions()
    {
        DataType real = DataType.Primitive.FLOAT32;
        DataType wide = DataType.Primitive.FLOAT64;
        List<PartitionField> partitioning = List.of(PartitionField.of(3, PartitionField.Transform.IDENTITY));
        Snapshot base = alter(builder -> builder.addColumn(Field.of("r", new DataType.Struct(List.of(Member.of("x", real))))).setPartitioning(partitioning));
        Scalar half = Scalar.of(Float.floatToIntBits(-0.5f));
        FileBatch batch = batch(base.definition(), new Partition(partitioning, List.of(Optional.of(half))), Map.of(3, ColumnStatistics.constant(real, half, 2)));
        numbers.begin(base, Operation.APPEND).add(FileBatch.fromBytes(batch.toBytes())).commit();
        alter(builder -> builder.renameField(3, "y"));

        Snapshot snapshot = alter(builder -> builder.setType(3, wide).addMember(2, Member.of("z", real)));
        Scalar widened = Scalar.of(Double.doubleToLongBits(-0.5));
        assertThat(snapshot.statistics(3)).isEqualTo(ColumnStatistics.constant(wide, widened, 2).merge(wide, ColumnStatistics.allNull(3)));
        assertThat(snapshot.statistics(4)).isEqualTo(ColumnStatistics.allNull(5));
        assertThat(Numbers.files(snapshot)).extracting(file -> file.partitionValues(snapshot.definition()))
                .containsExactly(Optional.empty(), Optional.of(List.of(Optional.of(widened))));
        RowPredicate member = RowPredicate.test(FieldPath.of(1, 0), wide, ValueSet.of(wide, ValueRange.equalTo(widened)));
        assertThat(ImmutableList.copyOf(snapshot.files(member))).isEqualTo(batch.files());
    }

    @Test
    void testConstantColumnStaysExactAfterDeletes()
    {
        numbers.begin(Operation.OVERWRITE).removeAll().add(numbers.write(numbers.snapshot(), 5, 5, 5)).commit();
        Snapshot snapshot = numbers.begin(Operation.DELETE).deleteRows(Numbers.files(numbers.snapshot()).getFirst().name(), RoaringBitmap.bitmapOf(1)).commit();
        assertThat(snapshot.statistics(Numbers.ID)).isEqualTo(ColumnStatistics.constant(Numbers.TYPE, Scalar.of(5), 2));
    }

    /// Returns what a new process sees.
    private Snapshot alter(UnaryOperator<DefinitionBuilder> edit)
    {
        numbers.table().alter(definition -> edit.apply(definition.toBuilder()).build());
        return new Numbers(store, clock).snapshot();
    }

    private FileBatch batch(TableDefinition definition, Partition partition, Map<Integer, ColumnStatistics> statistics)
    {
        TableDirectory directory = numbers.table().directory();
        String name = directory.newDataFileName();
        store.overwrite(directory.path(name), Slices.EMPTY_SLICE);
        return FileBatch.of(DataFile.of(name, 2, 0, 0, 2, definition.fileSchema(), partition, statistics), Map.of());
    }
}
