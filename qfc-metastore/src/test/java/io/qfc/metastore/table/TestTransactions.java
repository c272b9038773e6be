package io.qfc.metastore.table;

import com.google.common.collect.ImmutableList;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.Field;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.qfc.metastore.catalog.Relation;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.FileTotals;
import io.qfc.metastore.manifest.Sketches;
import io.qfc.metastore.testing.FaultyStore;
import io.qfc.metastore.testing.MemoryStore;
import io.qfc.metastore.testing.Numbers;
import io.qfc.metastore.testing.TickingClock;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.RoaringBitmap;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.LongStream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestTransactions
{
    private final TickingClock clock = new TickingClock();
    private final MemoryStore memory = new MemoryStore(clock);
    private final FaultyStore store = new FaultyStore(memory);
    private final Numbers first = new Numbers(store, clock).create(1, 2, 3);
    private final Numbers second = new Numbers(memory, clock);

    @Test
    void testAppendsAcrossCheckpoints()
    {
        for (long value = 4; value <= 300; value++) {
            (value % 3 == 0 ? first : second).insert(value);
        }
        Numbers cold = new Numbers(memory, clock);
        assertThat(cold.rows()).isEqualTo(LongStream.rangeClosed(1, 300).boxed().toList());
        ColumnStatistics statistics = cold.snapshot().statistics(Numbers.ID);
        assertThat(statistics.max()).isEqualTo(Statistic.exact(Scalar.of(300)));
        assertThat(statistics.sum()).isEqualTo(Statistic.exact(BigInteger.valueOf(300 * 301 / 2)));
        assertThat(cold.snapshot().distinctCount(Numbers.ID).orElseThrow()).isBetween(280.0, 300.0);
        assertThat(cold.snapshot().storedManifests().count()).isBetween(1L, 5L);
    }

    @Test
    void testAppendThatLosesItsVersionTakesTheNext()
    {
        store.beforePublishing(() -> second.insert(5));
        assertThat(first.insert(4).version()).isEqualTo(3);
        assertThat(second.rows()).containsExactly(1L, 2L, 3L, 4L, 5L);
    }

    @Test
    void testRepeatedCommitAddsNothing()
    {
        Transaction insert = first.inserting(4);
        insert.commit();
        // Far enough back that no checkpoint remembers the operation
        for (int value = 5; value < 100; value++) {
            second.insert(value);
        }
        long version = second.optimizing().commit().version();
        assertThat(insert.commit().version()).isEqualTo(version);
        assertThat(first.rows()).hasSize(99).doesNotHaveDuplicates();

        second.table().expireSnapshots(Numbers.NO_RETENTION, 1);
        assertThatThrownBy(insert::commit).isInstanceOf(MetastoreException.Conflict.class).hasMessageContaining("has expired");
        assertThat(first.rows()).hasSize(99);
    }

    @Test
    void testLiveFileCannotBeAddedAgain()
    {
        FileBatch live = new FileBatch(Numbers.files(first.snapshot()), Sketches.NONE);
        assertThatThrownBy(first.begin(Operation.APPEND).add(live)::commit).isInstanceOf(MetastoreException.Invalid.class);
        assertThat(first.rows()).containsExactly(1L, 2L, 3L);
    }

    @Test
    void testEmptyTransactionCommitsNothing()
    {
        assertThat(first.insert().version()).isEqualTo(1);
        assertThat(first.begin(Operation.APPEND).deleteRows(onlyFile().name(), new RoaringBitmap()).commit().version()).isEqualTo(1);
    }

    @Test
    void testDeletionVectorIncludesEarlierOnes()
    {
        first.deleting(value -> value == 1).commit();
        Snapshot snapshot = first.deleting(value -> value == 3).commit();
        assertThat(first.table().directory().readDeletedRows(onlyFile().deletionVector().orElseThrow()).toArray()).containsExactly(0, 2);
        assertThat(snapshot.statistics(Numbers.ID).min()).isEqualTo(Statistic.bound(Scalar.of(1)));
        assertThat(snapshot.statistics(Numbers.ID).sum()).isEqualTo(Statistic.unknown());
        assertThat(snapshot.distinctCount(Numbers.ID)).hasValue(1);
        assertThat(snapshot.commit().summary()).isEqualTo(Map.of("deleted-records", "1"));

        assertThat(first.deleting(_ -> true).commit().totals()).isEqualTo(FileTotals.ZERO);
    }

    @Test
    void testRowOutsideTheFileIsRefused()
    {
        for (int position : new int[] {3, -1}) {
            assertThatThrownBy(first.begin(Operation.DELETE).deleteRows(onlyFile().name(), RoaringBitmap.bitmapOf(position))::commit)
                    .isInstanceOf(MetastoreException.Invalid.class)
                    .hasMessageContaining("has no row");
        }
    }

    @Test
    void testChangesToDifferentFilesBothCommit()
    {
        first.insert(10, 11);
        store.beforePublishing(() -> second.deleting(value -> value == 10).commit());
        first.changing(first.snapshot(), value -> value == 1, value -> LongStream.of(value + 100)).commit();
        assertThat(second.rows()).containsExactly(2L, 3L, 11L, 101L);
        assertThat(first.table().removeOrphanFiles(Numbers.NO_RETENTION).deletedFiles()).isZero();
    }

    @Test
    void testChangesToOneFileConflict()
    {
        List<Supplier<Transaction>> kinds = List.of(
                () -> first.changing(first.snapshot(), value -> value == first.rows().getFirst(), value -> LongStream.of(value + 10)),
                first::optimizing,
                () -> first.begin(Operation.DELETE).remove(onlyFile().name()));
        for (Supplier<Transaction> loser : kinds) {
            for (Supplier<Transaction> winner : kinds) {
                first.begin(Operation.OVERWRITE).removeAll().add(first.write(first.snapshot(), 1, 2, 3)).commit();
                Transaction late = loser.get();
                List<Long> expected = first.rows(winner.get().commit());
                assertThatThrownBy(late::commit).isInstanceOf(MetastoreException.Conflict.class);
                assertThat(second.rows()).isEqualTo(expected);
            }
        }
        assertThat(first.table().removeOrphanFiles(Numbers.NO_RETENTION).deletedFiles()).isZero();
    }

    @Test
    void testConflictIsCheckedOnRetry()
    {
        store.beforePublishing(() -> second.deleting(value -> value == 2).commit());
        assertThatThrownBy(first.optimizing()::commit).isInstanceOf(MetastoreException.Conflict.class);
        assertThat(first.rows()).containsExactly(1L, 3L);
        assertThat(first.table().removeOrphanFiles(Numbers.NO_RETENTION).deletedFiles()).isZero();
    }

    @Test
    void testInsertSurvivesOptimize()
    {
        first.insert(4);
        Transaction optimize = first.optimizing();
        Transaction insert = second.inserting(6);
        Snapshot inserted = second.insert(5);
        assertThat(optimize.commit().dataCommit()).isEqualTo(inserted.commit());
        insert.commit();
        assertThat(first.rows()).containsExactly(1L, 2L, 3L, 4L, 5L, 6L);
    }

    @Test
    void testOptimizeMustKeepEveryRow()
    {
        assertThatThrownBy(first.begin(Operation.OPTIMIZE).remove(onlyFile().name()).add(first.write(first.snapshot(), 1, 2))::commit)
                .isInstanceOf(MetastoreException.Invalid.class)
                .hasMessageContaining("3 rows by 2");
    }

    @Test
    void testCommitThatNeedsUnchangedRows()
    {
        Transaction exclusive = first.inserting(8).requireUnchangedRows();
        second.insert(55);
        assertThatThrownBy(exclusive::commit).isInstanceOf(MetastoreException.Conflict.class);
        first.inserting(9).requireUnchangedRows().commit();
        assertThat(first.rows()).containsExactly(1L, 2L, 3L, 9L, 55L);
    }

    @Test
    void testConcurrentChangeOfColumns()
    {
        Transaction insert = first.inserting(4);
        Transaction delete = first.deleting(value -> value == 1);
        second.table().alter(definition -> definition.toBuilder().addColumn(Field.of("added", Numbers.TYPE)).build());
        insert.commit();
        assertThatThrownBy(delete::commit).isInstanceOf(MetastoreException.Conflict.class).hasMessageContaining("columns");

        first.begin(Operation.OVERWRITE).removeAll().commit();
        Transaction lacking = first.inserting(5);
        second.table().alter(definition -> definition.toBuilder().addColumn(Field.of("required", Numbers.TYPE).withNullable(false)).build());
        assertThatThrownBy(lacking::commit).isInstanceOf(MetastoreException.Conflict.class).hasMessageContaining("columns");
    }

    @Test
    void testReplace()
    {
        Transaction insert = second.inserting(4);
        Snapshot base = first.snapshot();
        TableDefinition replacement = base.definition().replacement().addColumn(Field.of("m", Numbers.TYPE)).build();
        first.begin(base, Operation.REPLACE).replace(replacement).add(Numbers.write(first.table().directory(), replacement, 7)).commit();
        assertThatThrownBy(insert::commit).isInstanceOf(MetastoreException.Conflict.class).hasMessageContaining("replaced");
        assertThat(second.rows()).containsExactly(7L);
        assertThat(second.rows(base)).containsExactly(1L, 2L, 3L);

        Snapshot restored = first.table().rollback(base.version());
        assertThat(restored.definition().columns()).isEqualTo(base.definition().columns());
        assertThat(restored.definition().nextFieldId()).isEqualTo(replacement.nextFieldId());
        assertThat(restored.statistics(Numbers.ID)).isEqualTo(base.statistics(Numbers.ID));
    }

    @Test
    void testCommitToDroppedTable()
    {
        Transaction insert = first.inserting(4);
        second.catalog().drop(Numbers.NAME, Relation.Kind.TABLE);
        second.createTable(Numbers.NAME, 9);
        assertThatThrownBy(insert::commit).isInstanceOf(MetastoreException.NotFound.class);
        assertThat(first.rows()).containsExactly(9L);
    }

    @Test
    void testFileThatHasGoneIsRefused()
    {
        FileBatch batch = first.write(first.snapshot(), 4);
        first.table().directory().discard(List.of(batch.files().getFirst().name()));
        assertThatThrownBy(first.begin(Operation.APPEND).add(batch)::commit).isInstanceOf(MetastoreException.Conflict.class).hasMessageContaining("was deleted");
    }

    @Test
    void testBackfill()
    {
        FileBatch measured = first.write(first.snapshot(), 10, 20, 30);
        DataFile bare = measured.files().getFirst().withStatistics(Map.of());
        Snapshot imported = first.begin(Operation.APPEND).add(FileBatch.of(bare, Map.of())).commit();
        assertThat(imported.statistics(Numbers.ID).max()).isEqualTo(Statistic.unknown());
        assertThat(imported.statistics(Numbers.ID).nullCount()).isEqualTo(Statistic.unknown());
        assertThat(imported.distinctCount(Numbers.ID)).isEmpty();
        assertThat(ImmutableList.copyOf(imported.files(Numbers.between(500, 600)))).hasSize(1);

        Transaction analyze = first.begin(Operation.ANALYZE).updateStatistics(measured);
        second.deleting(value -> value == 20).commit();
        Snapshot analyzed = analyze.commit();
        assertThat(first.rows()).containsExactly(1L, 2L, 3L, 10L, 30L);
        assertThat(analyzed.statistics(Numbers.ID).max()).isEqualTo(Statistic.bound(Scalar.of(30)));
        assertThat(analyzed.distinctCount(Numbers.ID)).hasValue(5);
        assertThat(analyzed.files(Numbers.between(500, 600)).hasNext()).isFalse();
    }

    @Test
    void testRewritingEveryFileForgetsDeletedValues()
    {
        first.insert(LongStream.range(0, 100).map(value -> value < 50 ? value + 10 : 1).toArray());
        first.deleting(value -> value > 1).commit();
        assertThat(first.snapshot().distinctCount(Numbers.ID).orElseThrow()).isGreaterThan(40);
        assertThat(first.optimizing().commit().distinctCount(Numbers.ID)).hasValue(1);
    }

    @Test
    void testAppendedSince()
    {
        Snapshot start = first.snapshot();
        Snapshot appended = start;
        for (int value = 10; value < 50; value++) {
            appended = first.inserting(value).putSummary("source", "v" + value).commit();
        }
        assertThat(appended.appendedSince(start).orElseThrow()).hasSize(40).doesNotContainAnyElementsOf(Numbers.files(start));
        assertThat(appended.appendedSince(appended)).contains(List.of());
        assertThat(first.optimizing().commit().dataCommit().summary()).containsEntry("source", "v49");
        assertThat(first.deleting(value -> value == 10).commit().appendedSince(appended)).isEmpty();
    }

    private DataFile onlyFile()
    {
        List<DataFile> files = Numbers.files(first.snapshot());
        assertThat(files).hasSize(1);
        return files.getFirst();
    }
}
