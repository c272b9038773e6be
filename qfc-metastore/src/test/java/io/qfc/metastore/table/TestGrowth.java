package io.qfc.metastore.table;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import io.airlift.slice.Slices;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueHash;
import io.qfc.format.schema.Field;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.SortField;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.FileTotals;
import io.qfc.metastore.manifest.Partition;
import io.qfc.metastore.manifest.Sketches;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.store.Warehouse;
import io.qfc.metastore.testing.FaultyStore;
import io.qfc.metastore.testing.MemoryStore;
import io.qfc.metastore.testing.Numbers;
import io.qfc.metastore.testing.TickingClock;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.RoaringBitmap;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/// Counts requests and bytes, to show that neither grows with history or with files that a query does not need.
final class TestGrowth
{
    private final TickingClock clock = new TickingClock();
    private final MemoryStore memory = new MemoryStore(clock);
    private final FaultyStore store = new FaultyStore(memory);
    private final Numbers numbers = new Numbers(store, clock).create();

    @Test
    void testWarmQueryLooksOnlyForNewerEntries()
    {
        numbers.insert(1);
        numbers.optimizing().commit();
        numbers.rows();
        store.reset();
        Snapshot snapshot = numbers.snapshot();
        assertThat(snapshot.distinctCount(Numbers.ID)).hasValue(1);
        assertThat(Numbers.files(snapshot)).hasSize(1);
        assertThat(store.calls()).hasSize(2).noneMatch(call -> memory.exists(call.path()));
    }

    @Test
    void testSmallCommitIsOneSmallWrite()
    {
        Transaction insert = numbers.inserting(1);
        store.reset();
        insert.commit();
        assertThat(store.calls()).extracting(FaultyStore.Call::operation).containsExactly("read", "read", "exists", "exists", "exists", "createIfAbsent", "read");
        assertThat(store.bytesWritten()).isLessThan(800);
    }

    @Test
    void testThousandSnapshots()
    {
        checkHistory(1_000);
    }

    @Tag("long")
    @Test
    void testTenThousandSnapshots()
    {
        checkHistory(10_000);
    }

    @Test
    void testTenThousandFiles()
    {
        checkFiles(10_000);
    }

    @Tag("long")
    @Test
    void testHundredThousandFiles()
    {
        checkFiles(100_000);
    }

    @Test
    void testManifestCacheIsBounded()
    {
        add(numbers.snapshot(), IntStream.range(0, 4096).boxed().toList(), _ -> Partition.NONE);
        Snapshot snapshot = new Catalog(new Warehouse(store, 500_000, clock)).table(numbers.snapshot().tableId()).snapshot();
        assertThat(Numbers.files(snapshot)).hasSize(4096);
        store.reset();
        assertThat(Numbers.files(snapshot)).hasSize(4096);
        assertThat(manifestsRead()).isEqualTo(4);
    }

    @Test
    void testTotalsPastThirtyTwoBits()
    {
        long sizeBytes = 5L << 30;
        for (int file = 0; file < 3; file++) {
            numbers.begin(Operation.APPEND).add(FileBatch.of(fileOfSevens(DataFile.MAX_ROWS, sizeBytes), Map.of())).commit();
        }
        String name = Numbers.files(numbers.snapshot()).getFirst().name();
        numbers.begin(Operation.DELETE).deleteRows(name, RoaringBitmap.bitmapOf(Integer.MAX_VALUE - 1)).commit();

        Snapshot cold = new Numbers(store, clock).snapshot();
        long liveRows = 3 * DataFile.MAX_ROWS - 1;
        assertThat(cold.totals()).isEqualTo(new FileTotals(3, liveRows, 1, 3 * sizeBytes, 3));
        assertThat(cold.statistics(Numbers.ID)).isEqualTo(ColumnStatistics.constant(Numbers.TYPE, Scalar.of(7), liveRows));
        assertThat(Numbers.files(cold)).extracting(DataFile::sizeBytes).containsExactly(sizeBytes, sizeBytes, sizeBytes);
        assertThatThrownBy(() -> fileOfSevens(DataFile.MAX_ROWS + 1, sizeBytes)).isInstanceOf(MetastoreException.Invalid.class);
    }

    @Test
    void testBucketsPrune()
    {
        PartitionField field = new PartitionField(Numbers.ID, PartitionField.Transform.BUCKET, 16);
        Snapshot base = numbers.table().alter(definition -> definition.toBuilder().setPartitioning(List.of(field)).build());
        // Every file has the same bounds, so only buckets tell them apart
        Iterator<Integer> buckets = IntStream.range(0, 4096).map(file -> file % 16).iterator();
        add(base, Collections.nCopies(4096, 7), _ -> new Partition(List.of(field), List.of(Optional.of(Scalar.of(buckets.next())))));

        Snapshot cold = new Numbers(store, clock).snapshot();
        store.reset();
        int bucket = PartitionField.bucket(ValueHash.of(Numbers.TYPE, Scalar.of(7)), 16);
        assertThat(ImmutableList.copyOf(cold.files(Numbers.between(7, 7)))).hasSize(256).allMatch(file -> file.partition().bucket(field).orElseThrow() == bucket);
        assertThat(manifestsRead()).isEqualTo(1);
        assertThat(Iterators.size(cold.files(Numbers.between(6, 8)))).isEqualTo(4096);
    }

    private void checkHistory(int snapshots)
    {
        Transaction slow = numbers.inserting(-1);
        Cost early = insert(0, 500);
        insert(500, snapshots - 500);
        Cost late = insert(snapshots - 500, snapshots);
        assertThat(late.requests()).isLessThan(early.requests() * 11 / 10);
        assertThat(late.bytes()).isLessThan(early.bytes() * 2);

        store.reset();
        Snapshot cold = new Numbers(store, clock).snapshot();
        assertThat(cold.statistics(Numbers.ID).max()).isEqualTo(Statistic.exact(Scalar.of(snapshots - 1)));
        assertThat(ImmutableList.copyOf(cold.files(Numbers.between(77, 77)))).hasSize(1);
        assertThat(store.calls()).hasSizeLessThanOrEqualTo(25);
        assertThat(store.filesListed()).isLessThan(260);
        assertThat(manifestsRead()).isEqualTo(1);
        System.out.printf("First 500 of %s commits: %s; last 500: %s; cold plan: %s requests%n", snapshots, early, late, store.calls().size());

        store.reset();
        assertThat(slow.commit().rowCount()).isEqualTo(snapshots + 1);
        assertThat(store.calls()).hasSizeLessThan(snapshots / 5);
    }

    private void checkFiles(int fileCount)
    {
        Snapshot base = numbers.table().alter(definition -> definition.toBuilder().setSortOrder(List.of(new SortField(Numbers.ID, true, true))).build());
        List<Integer> values = new ArrayList<>(IntStream.range(0, fileCount).boxed().toList());
        Collections.shuffle(values, new Random(1));
        add(base, values, _ -> Partition.NONE);
        // Later commits have names of their own, by which their files are found
        Snapshot loaded = numbers.insert(-1, -2);

        Numbers cold = new Numbers(store, clock);
        store.reset();
        Snapshot snapshot = cold.snapshot();
        assertThat(snapshot.statistics(Numbers.ID).max()).isEqualTo(Statistic.exact(Scalar.of(fileCount - 1)));
        assertThat(manifestsRead()).isZero();
        assertThat(ImmutableList.copyOf(snapshot.files(Numbers.between(5000, 5002)))).hasSize(3);
        assertThat(manifestsRead()).isEqualTo(1);

        store.reset();
        cold.insert(-3);
        cold.begin(Operation.DELETE).deleteRows(loaded.manifests().getLast().files().getFirst().name(), RoaringBitmap.bitmapOf(0)).commit();
        cold.table().alter(definition -> definition.toBuilder().addColumn(Field.of("added", Numbers.TYPE)).build());
        assertThat(manifestsRead()).isZero();
        assertThat(store.calls()).hasSizeLessThan(40);
        assertThat(cold.snapshot().rowCount()).isEqualTo(fileCount + 2);
    }

    private Cost insert(int from, int to)
    {
        store.reset();
        IntStream.range(from, to).forEach(numbers::insert);
        return new Cost(store.calls().size(), store.bytesWritten());
    }

    /// Commits a file of one row for each value.
    private void add(Snapshot base, List<Integer> values, IntFunction<Partition> partition)
    {
        TableDirectory directory = numbers.table().directory();
        List<DataFile> files = new ArrayList<>();
        for (int value : values) {
            String name = directory.newDataFileName();
            memory.link(directory.path(name), Slices.EMPTY_SLICE);
            ColumnStatistics statistics = ColumnStatistics.constant(Numbers.TYPE, Scalar.of(value), 1);
            files.add(DataFile.of(name, 2, 0, 0, 1, base.definition().fileSchema(), partition.apply(value), Map.of(Numbers.ID, statistics)));
        }
        numbers.begin(base, Operation.APPEND).add(new FileBatch(files, Sketches.NONE)).commit();
    }

    private DataFile fileOfSevens(long rowCount, long sizeBytes)
    {
        TableDirectory directory = numbers.table().directory();
        String name = directory.newDataFileName();
        memory.link(directory.path(name), Slices.EMPTY_SLICE);
        ColumnStatistics statistics = ColumnStatistics.constant(Numbers.TYPE, Scalar.of(7), rowCount);
        return DataFile.of(name, 2, sizeBytes, 0, rowCount, Numbers.DEFINITION.fileSchema(), Partition.NONE, Map.of(Numbers.ID, statistics));
    }

    private long manifestsRead()
    {
        return store.calls().stream().filter(call -> call.operation().equals("read") && call.path().endsWith(".qfm")).count();
    }

    private record Cost(long requests, long bytes) {}
}
