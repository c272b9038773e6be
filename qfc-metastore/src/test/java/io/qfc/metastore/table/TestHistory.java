package io.qfc.metastore.table;

import io.qfc.format.array.Scalar;
import io.qfc.format.statistics.Statistic;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.testing.FaultyStore;
import io.qfc.metastore.testing.MemoryStore;
import io.qfc.metastore.testing.Numbers;
import io.qfc.metastore.testing.TickingClock;
import org.junit.jupiter.api.Test;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

import static io.airlift.slice.Slices.utf8Slice;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestHistory
{
    private static final Retention DAY = new Retention(Duration.ofDays(1), Duration.ofHours(1));

    private final TickingClock clock = new TickingClock();
    private final MemoryStore memory = new MemoryStore(clock);
    private final FaultyStore store = new FaultyStore(memory);
    private final Numbers first = new Numbers(store, clock).create(1);
    private final Numbers second = new Numbers(memory, clock);

    @Test
    void testTimeTravel()
    {
        Map<Commit, List<Long>> expected = new LinkedHashMap<>(Map.of(first.snapshot().commit(), first.rows()));
        for (long value = 2; value < 40; value++) {
            Snapshot snapshot = value % 19 == 0 ? first.deleting(row -> row % 2 == 0).commit() : first.insert(value);
            expected.put(snapshot.commit(), first.rows(snapshot));
            if (value % 7 == 0) {
                first.write(snapshot, -1);
                first.table().removeOrphanFiles(Numbers.NO_RETENTION);
            }
        }
        Table table = second.table();
        assertThat(table.history()).containsExactlyElementsOf(expected.keySet());
        expected.forEach((commit, rows) -> {
            assertThat(second.rows(table.snapshot(commit.version()))).isEqualTo(rows);
            assertThat(table.snapshotAsOf(commit.timestamp()).commit()).isEqualTo(commit);
            Instant before = commit.timestamp().minus(1, ChronoUnit.MICROS);
            if (commit.parentVersion() == 0) {
                assertThatThrownBy(() -> table.snapshotAsOf(before)).isInstanceOf(MetastoreException.NotFound.class);
            }
            else {
                assertThat(table.snapshotAsOf(before).version()).isEqualTo(commit.parentVersion());
            }
        });
        // Version 8 is an entry that only served clean-up
        for (long version : new long[] {-1, 0, 8, 1000}) {
            assertThatThrownBy(() -> table.snapshot(version)).hasMessage("Snapshot %s does not exist", version);
        }
    }

    @Test
    void testHeldSnapshotIgnoresLaterCommits()
    {
        second.insert(2, 3);
        // Its statistics and its manifest are first read after the commits
        Snapshot held = first.snapshot();
        second.insert(9);
        second.deleting(value -> value == 2).commit();
        second.optimizing().commit();
        second.table().expireSnapshots(DAY, 1);

        assertThat(first.rows()).containsExactly(1L, 3L, 9L);
        assertThat(held.statistics(Numbers.ID).max()).isEqualTo(Statistic.exact(Scalar.of(3)));
        assertThat(held.distinctCount(Numbers.ID).orElseThrow()).isBetween(2.9, 3.0);
        assertThat(first.rows(held)).containsExactly(1L, 2L, 3L);
    }

    @Test
    void testTimesRiseWhenClockFalls()
    {
        Instant earlier = first.insert(2).commit().timestamp();
        clock.advance(Duration.ofDays(-1));
        assertThat(first.insert(3).commit().timestamp()).isAfter(earlier);
    }

    @Test
    void testRollbackCanBeUndone()
    {
        first.insert(2, 3);
        long deleted = first.deleting(value -> value == 2).commit().version();
        assertThat(second.rows(first.table().rollback(2))).containsExactly(1L, 2L, 3L);
        assertThat(second.rows(first.table().rollback(deleted))).containsExactly(1L, 3L);
    }

    @Test
    void testExpiryKeepsWhatRetainedSnapshotsReach()
    {
        first.insert(2, 3, 4);
        first.deleting(value -> value == 2).commit();
        long retained = first.deleting(value -> value == 3).commit().version();
        clock.advance(Duration.ofDays(2));
        first.optimizing().commit();

        // The snapshot before the optimize is old, but queries could start on it until a moment ago
        Cleanup cleanup = first.table().expireSnapshots(DAY, 1);
        assertThat(cleanup.expiredSnapshots()).isEqualTo(3);
        assertThat(second.rows(second.table().snapshot(retained))).containsExactly(1L, 4L);
        assertThat(countFiles(".qfd")).isEqualTo(1);
        assertThatThrownBy(() -> second.table().snapshot(retained - 1)).hasMessageContaining("has expired");

        clock.advance(Duration.ofDays(2));
        assertThat(first.table().expireSnapshots(DAY, 2).expiredSnapshots()).isZero();
        assertThat(first.table().expireSnapshots(DAY, 1).retainedFiles()).isEqualTo(2);
        assertThat(List.of(countFiles(".qfc"), countFiles(".qfm"), countFiles(".qfd"))).containsExactly(1L, 1L, 0L);
        assertThat(new Numbers(memory, clock).table().history()).extracting(Commit::operation).containsExactly("optimize");
        assertThat(memory.list(first.table().directory().path("log"))).filteredOn(entry -> entry.sizeBytes() == 0).hasSize(4);
    }

    @Test
    void testRetentionHasMinimum()
    {
        assertThatThrownBy(() -> new Retention(Duration.ofSeconds(1), Duration.ofDays(7)))
                .hasMessage("Retention specified (1s) is shorter than the minimum retention configured in the system (168h)");
        assertThatThrownBy(() -> first.table().expireSnapshots(DAY, 0)).isInstanceOf(MetastoreException.Invalid.class);
    }

    @Test
    void testStalledWriterCannotTakeExpiredVersion()
    {
        store.beforePublishing(() -> {
            second.insert(3);
            second.optimizing().commit();
            second.table().expireSnapshots(Numbers.NO_RETENTION, 1);
        });
        assertThat(first.insert(2).version()).isEqualTo(5);
        assertThat(new Numbers(memory, clock).rows()).containsExactly(1L, 2L, 3L);
    }

    @Test
    void testReaderOvertakenByExpiry()
    {
        second.insert(2);
        store.before(call -> call.operation().equals("read") && call.path().startsWith("tables") && call.path().endsWith("001.json"), () -> {
            second.optimizing().commit();
            second.table().expireSnapshots(Numbers.NO_RETENTION, 1);
        });
        assertThat(new Numbers(store, clock).snapshot().commit().operation()).isEqualTo("optimize");
    }

    @Test
    void testWriterOvertakenByExpiry()
    {
        LongStream.rangeClosed(2, 17).forEach(second::insert);
        Transaction checkpoint = new Numbers(store, clock).inserting(18);
        store.before(call -> call.path().endsWith(".qfm"), () -> {
            second.optimizing().commit();
            second.table().expireSnapshots(Numbers.NO_RETENTION, 1);
        });
        assertThat(checkpoint.commit().rowCount()).isEqualTo(18);
        assertThat(second.table().history()).extracting(Commit::operation).containsExactly("optimize", "append");
    }

    @Test
    void testChangeWhoseBaseHasExpiredIsRefused()
    {
        // Only the second process has read the manifest that expiry deletes
        Transaction delete = first.begin(Operation.DELETE).remove(Numbers.files(second.snapshot()).getFirst().name());
        second.optimizing().commit();
        second.table().expireSnapshots(Numbers.NO_RETENTION, 1);

        assertThatThrownBy(delete::commit).isInstanceOf(MetastoreException.Conflict.class).hasMessage("Snapshot 1, which this statement read, has expired");
        assertThat(first.rows()).containsExactly(1L);
    }

    @Test
    void testRollbackRacingExpiry()
    {
        first.begin(Operation.OVERWRITE).removeAll().commit();
        store.beforePublishing(() -> second.table().rollback(1));
        first.table().expireSnapshots(Numbers.NO_RETENTION, 1);
        assertThat(new Numbers(memory, clock).rows()).containsExactly(1L);

        long target = first.snapshot().version();
        first.begin(Operation.OVERWRITE).removeAll().commit();
        store.beforePublishing(() -> second.table().expireSnapshots(Numbers.NO_RETENTION, 1));
        assertThatThrownBy(() -> first.table().rollback(target)).isInstanceOf(MetastoreException.Conflict.class);
        assertThat(first.rows()).isEmpty();
    }

    @Test
    void testOrphanRemovalSparesYoungFiles()
    {
        TableDirectory directory = first.table().directory();
        first.write(first.snapshot(), 8);
        memory.overwrite(directory.path("data/stray.qfc"), utf8Slice("x"));
        memory.overwrite(directory.path("elsewhere/notes"), utf8Slice("x"));
        clock.advance(Duration.ofDays(2));
        Transaction running = second.inserting(2);
        assertThat(first.table().removeOrphanFiles(DAY)).isEqualTo(new Cleanup(0, 2, 2, 9));
        running.commit();
        assertThat(first.rows()).containsExactly(1L, 2L);
    }

    @Test
    void testWriterThatOutlastsRetentionIsRefused()
    {
        Transaction slow = first.inserting(2);
        clock.advance(Duration.ofDays(2));
        // By now it has seen that its file exists
        store.beforePublishing(() -> second.table().removeOrphanFiles(DAY));
        assertThatThrownBy(slow::commit).isInstanceOf(MetastoreException.Conflict.class).hasMessageContaining("outlasted");
        assertThat(first.rows()).containsExactly(1L);
    }

    @Test
    void testOrphanThatIsAdoptedInTimeStays()
    {
        Transaction slow = second.inserting(2);
        clock.advance(Duration.ofDays(2));
        store.beforePublishing(slow::commit);
        assertThat(first.table().removeOrphanFiles(DAY).deletedFiles()).isZero();
        assertThat(first.rows()).containsExactly(1L, 2L);
    }

    private long countFiles(String extension)
    {
        return memory.paths().stream().filter(path -> path.endsWith(extension)).count();
    }
}
