package io.qfc.metastore.table;

import io.airlift.slice.Slices;
import io.qfc.format.segment.ByteSource;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.testing.FaultyStore;
import io.qfc.metastore.testing.FaultyStore.Fault;
import io.qfc.metastore.testing.MemoryStore;
import io.qfc.metastore.testing.Numbers;
import io.qfc.metastore.testing.TickingClock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.fail;

/// Expiry keeps the log to a bounded number of files, at a cost that follows what it expires.
final class TestLongHistory
{
    private static final int SHARD_ENTRIES = 256;
    private static final Duration PAST_TOMBSTONES = Duration.ofHours(2);

    private final TickingClock clock = new TickingClock();
    private final MemoryStore memory = new MemoryStore(clock);
    private final FaultyStore store = new FaultyStore(memory);
    private final Numbers watched = new Numbers(store, clock).create(1);
    private final Numbers other = new Numbers(memory, clock);

    @Test
    void testLogStaysBounded()
    {
        for (int round = 0; round < 8; round++) {
            commitAndFree(SHARD_ENTRIES);
            assertThat(logFiles(memory)).hasSizeLessThan(SHARD_ENTRIES + 20);
        }
        assertThat(new Numbers(memory, clock).snapshot().version()).isGreaterThan(8 * SHARD_ENTRIES);
        assertThat(new Numbers(memory, clock).rows()).containsExactly(1L);
    }

    @Test
    void testYoungTombstonesStay()
    {
        commitFillers(2 * SHARD_ENTRIES);
        expire(other);
        expire(other);
        assertThat(logFiles(memory)).hasSizeGreaterThan(2 * SHARD_ENTRIES);
    }

    /// The writer stalls just before it takes a name, which is then used, expired and freed.
    @Test
    void testStalledWriterIsNotToldOfSuccess()
    {
        Transaction stalled = watched.inserting(2);
        store.beforePublishing(() -> commitAndFree(2 * SHARD_ENTRIES));
        assertThatThrownBy(stalled::commit).isInstanceOf(MetastoreException.UnknownOutcome.class);
        assertThat(logFiles(memory)).anyMatch(file -> file.path().endsWith("/000000000002.json") && file.sizeBytes() > 0);

        // Its entry misleads nobody, and goes with the next expiries.
        watched.insert(3);
        assertThat(new Numbers(memory, clock).rows()).containsExactly(1L, 3L);
        commitAndFree(SHARD_ENTRIES);
        assertThat(new Numbers(memory, clock).rows()).containsExactly(1L, 3L);
    }

    @Test
    void testIdleProcessNoticesThatItsHeadWasFreed()
    {
        assertThat(watched.rows()).containsExactly(1L);
        other.insert(2);
        commitAndFree(2 * SHARD_ENTRIES);
        assertThat(watched.rows()).containsExactly(1L, 2L);
        watched.insert(3);
        assertThat(other.rows()).containsExactly(1L, 2L, 3L);
    }

    @Test
    void testEveryFaultWhileFreeing()
            throws IOException
    {
        commitFillers(SHARD_ENTRIES + 20);
        expire(other);
        clock.advance(PAST_TOMBSTONES);
        FaultyStore recorder = new FaultyStore(memory.copy());
        expire(new Numbers(recorder, clock));
        List<FaultyStore.Call> calls = recorder.calls();
        assertThat(calls).filteredOn(call -> call.operation().equals("delete")).hasSize(SHARD_ENTRIES - 1);

        for (int index = 0; index < calls.size(); index += calls.get(index).operation().equals("delete") ? 50 : 1) {
            for (Fault fault : calls.get(index).distinctFaults()) {
                MemoryStore survivor = memory.copy();
                FaultyStore faulty = new FaultyStore(survivor);
                faulty.inject(fault, index);
                assertThat(catchThrowable(() -> expire(new Numbers(faulty, clock)))).satisfiesAnyOf(
                        failure -> assertThat(failure).isNull(),
                        failure -> assertThat(failure).isInstanceOf(MetastoreException.class));
                faulty.deliverDelayed();
                survivor.cutPower(true);

                Numbers restarted = new Numbers(survivor, clock);
                restarted.insert(2);
                expire(restarted);
                assertThat(new Numbers(survivor, clock).rows()).as("%s at %s", fault, calls.get(index)).containsExactly(1L, 2L);
                assertThat(logFiles(survivor)).hasSizeLessThan(SHARD_ENTRIES);
            }
        }
    }

    @Test
    void testExpiryDoesNotReadTheHistoryThatItKeeps()
    {
        commitFillers(20);
        clock.advance(Duration.ofDays(2));
        commitFillers(2000);
        Table table = watched.table();
        table.snapshot();
        store.reset();
        assertThat(table.expireSnapshots(new Retention(Duration.ofDays(1), Duration.ZERO), 1).expiredSnapshots()).isEqualTo(20);
        assertThat(store.calls()).hasSizeLessThan(200);
        assertThat(store.filesListed()).isLessThan(2 * SHARD_ENTRIES);
    }

    /// Neither the oldest snapshot that stays nor the latest has the file, but one between them does.
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void testExpiryKeepsFilesThatCameBack(boolean byRevert)
    {
        long emptied = other.deleting(_ -> true).commit().version();
        commitFillers(40);
        clock.advance(Duration.ofDays(2));
        commitFillers(40);
        long restored = (byRevert ? other.table().revert(emptied, other.matcher()) : other.table().rollback(1)).version();
        commitFillers(40);
        other.deleting(_ -> true).commit();
        commitFillers(40);

        assertThat(watched.table().expireSnapshots(new Retention(Duration.ofDays(1), Duration.ZERO), 1).expiredSnapshots()).isEqualTo(41);
        Numbers reader = new Numbers(memory, clock);
        assertThat(reader.rows(reader.table().snapshot(restored))).containsExactly(1L);
        assertThat(reader.table().verify(Optional.empty()).faults()).isEmpty();

        expire(watched);
        assertThat(memory.paths()).noneMatch(path -> path.endsWith(".qfc"));
    }

    /// An expiry commits each time that the check opens a file.
    @Test
    @Timeout(60)
    void testVerifyEndsBesideExpiries()
    {
        Verification result = watched.table().verify(Optional.of((location, _) -> {
            commitFillers(1);
            expire(other);
            return ByteSource.of(location, Slices.EMPTY_SLICE);
        }));
        assertThat(result.faults()).singleElement().asString().contains(".qfc");
    }

    @Test
    void testRowsOfAWholeRewriteAreFollowedWithoutReading()
    {
        other.insert(2);
        Transaction delete = watched.deleting(_ -> true).followRowsWith((_, _, _) -> fail("the rows were read"));
        other.optimizing().commit();
        other.insert(3);
        delete.commit();
        assertThat(other.rows()).containsExactly(3L);
    }

    private void commitAndFree(int commits)
    {
        commitFillers(commits);
        expire(other);
        clock.advance(PAST_TOMBSTONES);
        expire(other);
    }

    private void commitFillers(int commits)
    {
        for (int commit = 0; commit < commits; commit++) {
            other.begin(Operation.APPEND).putSummary("filler", "").commit();
        }
    }

    private static void expire(Numbers numbers)
    {
        numbers.table().expireSnapshots(Numbers.NO_RETENTION, 1);
    }

    private List<Store.Listed> logFiles(MemoryStore warehouse)
    {
        return warehouse.list(other.table().directory().path("log"));
    }
}
