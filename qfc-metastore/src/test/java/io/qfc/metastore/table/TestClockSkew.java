package io.qfc.metastore.table;

import io.qfc.metastore.testing.FaultyStore;
import io.qfc.metastore.testing.MemoryStore;
import io.qfc.metastore.testing.Numbers;
import io.qfc.metastore.testing.TickingClock;
import org.junit.jupiter.api.Test;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

import static org.assertj.core.api.Assertions.assertThat;

final class TestClockSkew
{
    private static final Duration YEAR = Duration.ofDays(365);
    private static final Duration DAY = Duration.ofDays(1);
    private static final Retention WEEK = new Retention(Duration.ofDays(7), Duration.ZERO);

    private final TickingClock clock = new TickingClock();
    private final MemoryStore memory = new MemoryStore(clock);
    private final FaultyStore store = new FaultyStore(memory);
    private final Numbers numbers = new Numbers(store, clock).create(1);

    @Test
    void testWriterFarAhead()
    {
        Instant first = passDay();
        new Numbers(memory, InstantSource.offset(clock, YEAR)).insert(2);
        Instant second = passDay();
        Commit heldBack = numbers.insert(3).commit();
        Instant third = passDay();
        numbers.insert(4);
        Table table = numbers.table();

        assertThat(heldBack.timestamp()).isAfter(clock.instant());
        assertThat(table.timeOf(heldBack)).isBetween(second, third);
        assertThat(table.snapshotAsOf(first).version()).isEqualTo(1);
        assertThat(table.snapshotAsOf(second).version()).isEqualTo(2);
        assertThat(table.snapshotAsOf(third).version()).isEqualTo(3);
        assertThat(table.snapshotAsOf(clock.instant()).version()).isEqualTo(4);
        assertThat(table.history()).hasSize(4).allSatisfy(commit -> assertThat(table.snapshotAsOf(commit.timestamp()).version()).isEqualTo(commit.version()));

        assertThat(table.expireSnapshots(WEEK, 1).expiredSnapshots()).isZero();
        clock.advance(Duration.ofDays(6).plusHours(1));
        assertThat(table.expireSnapshots(WEEK, 1).expiredSnapshots()).isEqualTo(2);
        assertThat(table.history()).extracting(Commit::version).containsExactly(3L, 4L);
    }

    /// On a local disk the store's clock errs together with the writer's.
    @Test
    void testMachineFarAhead()
    {
        clock.advance(YEAR);
        numbers.insert(2);
        clock.advance(YEAR.negated());
        passDay();
        numbers.insert(3);
        assertThat(numbers.table().snapshotAsOf(passDay()).version()).isEqualTo(3);
        assertThat(numbers.table().expireSnapshots(WEEK, 1).expiredSnapshots()).isZero();
        clock.advance(Duration.ofDays(7));
        assertThat(numbers.table().expireSnapshots(WEEK, 1).expiredSnapshots()).isEqualTo(2);
    }

    @Test
    void testClockFarBehindExpiresNothingEarly()
    {
        numbers.insert(2);
        clock.advance(YEAR.negated());
        numbers.insert(3);
        assertThat(numbers.table().expireSnapshots(WEEK, 1).expiredSnapshots()).isZero();
        clock.advance(YEAR);
        assertThat(numbers.table().expireSnapshots(WEEK, 1).expiredSnapshots()).isZero();
    }

    @Test
    void testSoundClocksCostNoListing()
    {
        Instant before = passDay();
        numbers.insert(2);
        store.reset();
        assertThat(numbers.table().snapshotAsOf(before).version()).isEqualTo(1);
        assertThat(store.calls()).noneMatch(call -> call.operation().equals("list"));
    }

    /// @return a time during that day
    private Instant passDay()
    {
        Instant start = clock.instant();
        clock.advance(DAY);
        return start.plus(DAY.dividedBy(2));
    }
}
