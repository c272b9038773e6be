package io.qfc.metastore.table;

import io.qfc.metastore.error.MetastoreException;

import java.util.Optional;
import java.util.function.Function;

/// Traces a conflict to the commit that caused it, which need not be the latest.
final class Conflicts
{
    private Conflicts() {}

    /// @param obstacle what a snapshot has done that stands in the way of a change from `base`, as in `replaced the table`
    /// @throws MetastoreException.Conflict if `current` has an obstacle
    static void check(Table table, Snapshot base, Snapshot current, Function<Snapshot, Optional<String>> obstacle)
    {
        findCause(table, base, current, obstacle).ifPresent(cause -> {
            throw causedBy(cause.commit(), obstacle.apply(cause).orElseThrow());
        });
    }

    /// If `current` has an obstacle, a snapshot that has one while its parent has none.
    ///
    /// @throws MetastoreException.Conflict if that cannot be found
    static Optional<Snapshot> findCause(Table table, Snapshot base, Snapshot current, Function<Snapshot, Optional<String>> obstacle)
    {
        Optional<String> found = obstacle.apply(current);
        try {
            return found.map(_ -> bisect(table, base, current, obstacle));
        }
        catch (MetastoreException.Unreadable | MetastoreException.StorageFailure _) {
            // The history in between may have expired, and the conflict stands without it
            throw new MetastoreException.Conflict("A concurrent commit (after snapshot %s, and no later than snapshot %s) %s", base.version(), current.version(), found.orElseThrow());
        }
    }

    static MetastoreException.Conflict causedBy(Commit commit, String obstacle)
    {
        return new MetastoreException.Conflict("A concurrent commit (%s) %s", describe(commit), obstacle);
    }

    private static Snapshot bisect(Table table, Snapshot base, Snapshot current, Function<Snapshot, Optional<String>> obstacle)
    {
        long clearVersion = base.version();
        Snapshot blocked = current;
        while (blocked.commit().parentVersion() > clearVersion) {
            long middle = (clearVersion + blocked.version()) >>> 1;
            Snapshot snapshot = table.snapshotOf(table.log().at(middle));
            if (obstacle.apply(snapshot).isPresent()) {
                blocked = snapshot;
            }
            else {
                clearVersion = middle;
            }
        }
        return blocked;
    }

    static String describe(Commit commit)
    {
        // The log has one name for both statements
        String operation = commit.operation().equals(Operation.UPDATE.toString()) ? "update or merge" : commit.operation();
        return "snapshot %s, %s, at %s".formatted(commit.version(), operation, commit.timestamp());
    }
}
