package io.qfc.metastore.table;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.reflect.Reflection;
import io.qfc.metastore.store.Parallel;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.testing.MemoryStore;
import io.qfc.metastore.testing.Numbers;
import io.qfc.metastore.testing.TickingClock;
import org.junit.jupiter.api.Test;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.LongStream;

import static com.google.common.util.concurrent.Uninterruptibles.awaitUninterruptibly;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

/// Counts the requests of clean-up, and shows that they overlap.
final class TestCleanupRequests
{
    private static final int COMMITS = 100;

    private final TickingClock clock = new TickingClock();
    private final MemoryStore memory = new MemoryStore(clock);
    private final Numbers writer = new Numbers(memory, clock).create(0);

    /// Every optimize writes a checkpoint, a manifest and a data file, and leaves the last ones to history.
    TestCleanupRequests()
    {
        for (int commit = 1; commit < COMMITS; commit++) {
            writer.optimizing().commit();
        }
    }

    @Test
    void testHistoryIsReadOnce()
    {
        assertHistoryIsReadOnce(COMMITS, table -> assertThat(table.removeOrphanFiles(Numbers.NO_RETENTION).retainedFiles()).isEqualTo(2 * COMMITS));
        // Of the snapshots that stay, expiry needs the files of the oldest alone.
        assertHistoryIsReadOnce(41, table -> assertThat(table.expireSnapshots(Numbers.NO_RETENTION, 60).expiredSnapshots()).isEqualTo(40));
    }

    private void assertHistoryIsReadOnce(int manifests, Consumer<Table> cleanup)
    {
        Multiset<String> reads = ConcurrentHashMultiset.create();
        Table table = watchedTable((method, argument) -> {
            if (method.equals("read") && memory.exists((String) argument)) {
                reads.add((String) argument);
            }
        });
        reads.clear();
        cleanup.accept(table);
        assertThat(reads).filteredOn(path -> path.endsWith(".qfm")).hasSize(manifests).doesNotHaveDuplicates();
        // A few entries are read again: to find the cutoff, and after the commit
        assertThat(reads).filteredOn(path -> path.endsWith(".json")).hasSizeBetween(COMMITS, COMMITS + 15);
    }

    @Test
    void testFilesAreDeletedInBatches()
    {
        Snapshot snapshot = writer.snapshot();
        LongStream.range(0, 2500).forEach(value -> writer.write(snapshot, value));
        List<Integer> batches = new CopyOnWriteArrayList<>();
        Table table = watchedTable((method, argument) -> {
            if (method.startsWith("delete")) {
                batches.add(argument instanceof Collection<?> paths ? paths.size() : 1);
            }
        });
        assertThat(table.removeOrphanFiles(Numbers.NO_RETENTION).deletedFiles()).isEqualTo(2500);
        assertThat(table.expireSnapshots(Numbers.NO_RETENTION, 1).deletedFiles()).isEqualTo(198);
        assertThat(batches).containsExactly(1000, 1000, 500, 198);
        assertThat(memory.paths()).filteredOn(path -> !path.endsWith(".json")).hasSize(2);
        assertThat(new Numbers(memory, clock).rows()).containsExactly(0L);
    }

    @Test
    void testRequestsOverlap()
    {
        Consumer<Table> removeOrphans = table -> table.removeOrphanFiles(Numbers.NO_RETENTION);
        BiPredicate<String, String> readsEntry = (method, path) -> method.equals("read") && path.matches("tables/.*00[2-8]\\d\\.json");
        assertOverlap(readsEntry, removeOrphans);
        assertOverlap(readsEntry, Table::history);
        assertOverlap((method, path) -> method.equals("read") && path.endsWith(".qfm"), removeOrphans);
        assertOverlap((method, _) -> method.equals("overwrite"), table -> table.expireSnapshots(Numbers.NO_RETENTION, 1));
    }

    /// The chosen requests are held back until the full number of them is under way.
    private void assertOverlap(BiPredicate<String, String> chosen, Consumer<Table> action)
    {
        CountDownLatch underWay = new CountDownLatch(Parallel.MAX_REQUESTS);
        action.accept(watchedTable((method, argument) -> {
            if (chosen.test(method, argument.toString())) {
                underWay.countDown();
                assertThat(awaitUninterruptibly(underWay, 60, SECONDS)).as("the requests overlap").isTrue();
            }
        }));
        assertThat(underWay.getCount()).isZero();
    }

    /// @param watcher is given the name and the first argument of each call of the store
    private Table watchedTable(BiConsumer<String, Object> watcher)
    {
        Store store = Reflection.newProxy(Store.class, (_, method, arguments) -> {
            watcher.accept(method.getName(), arguments[0]);
            return method.invoke(memory, arguments);
        });
        Numbers numbers = new Numbers(store, clock);
        numbers.snapshot();
        return numbers.table();
    }
}
