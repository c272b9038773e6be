package io.qfc.metastore.log;

import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/// A log as it stands after one entry.
///
/// @param state empty only before the first entry
/// @param recentOperations the ids of the operations that made the latest entries, ending with this one's
/// @param storedBytes the size of the entries that the state was read from
public record Head<S>(LogEntry entry, Optional<S> state, List<String> recentOperations, long storedBytes)
{
    static <S> Head<S> empty()
    {
        return new Head<>(LogEntry.NONE, Optional.empty(), LogEntry.NONE.operations(), 0);
    }

    public long version()
    {
        return entry.version();
    }

    /// Times rise strictly along a log, whatever the writers' clocks say.
    public long nextTimestampMillis(InstantSource clock)
    {
        return Math.max(entry.timestampMillis() + 1, clock.millis());
    }

    public long entriesSinceCheckpoint()
    {
        return entry.version() - entry.checkpoint();
    }
}
