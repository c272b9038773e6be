package io.qfc.metastore.table;

import io.qfc.metastore.log.Head;
import io.qfc.metastore.log.Log;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

import static com.google.common.collect.Comparators.min;
import static java.time.temporal.ChronoUnit.MILLIS;

/// When a table's commits took place.
///
/// Recorded times rise along a log, so one writer whose clock is far ahead drags all later commits into the future with
/// it. A recorded time that has not come yet is therefore replaced by the time at which the store received the entry.
final class CommitTimes
{
    /// Clocks that differ by less than this are taken to agree.
    private static final Duration TOLERATED_SKEW = Duration.ofMinutes(1);

    private final Instant latestCredible;
    /// For each version, the earliest time at which the store had that entry or a later one. Empty if all recorded times are credible.
    private final NavigableMap<Long, Instant> storedBy = new TreeMap<>();

    /// Touches storage only if `head` lies in the future.
    CommitTimes(Log<Snapshot> log, Head<Snapshot> head, InstantSource clock)
    {
        latestCredible = clock.instant().plus(TOLERATED_SKEW);
        if (head.entry().timestampMillis() <= latestCredible.toEpochMilli()) {
            return;
        }
        // A local disk takes its time from the faulty clock too, but no entry is newer than its successors
        Instant earliest = Instant.MAX;
        for (Map.Entry<Long, Instant> entry : log.modificationTimes().descendingMap().entrySet()) {
            earliest = min(earliest, entry.getValue().truncatedTo(MILLIS));
            storedBy.put(entry.getKey(), earliest);
        }
    }

    Instant timeOf(long version, Instant recorded)
    {
        if (!recorded.isAfter(latestCredible)) {
            return recorded;
        }
        return min(recorded, storedBy.getOrDefault(version, recorded));
    }

    Instant timeOf(Commit commit)
    {
        return timeOf(commit.version(), commit.timestamp());
    }

    Commit correct(Commit commit)
    {
        return new Commit(commit.version(), commit.parentVersion(), timeOf(commit), commit.operation(), commit.summary());
    }
}
