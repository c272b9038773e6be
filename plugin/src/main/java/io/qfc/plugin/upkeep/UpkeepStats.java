package io.qfc.plugin.upkeep;

import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.table.Cleanup;
import org.weakref.jmx.Managed;

import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/// What upkeep has done since this coordinator started. Thread-safe.
public final class UpkeepStats
{
    private final LongAdder visits = new LongAdder();
    private final LongAdder failures = new LongAdder();
    private final LongAdder compactions = new LongAdder();
    private final LongAdder compactedFiles = new LongAdder();
    private final LongAdder writtenBytes = new LongAdder();
    private final LongAdder expiredSnapshots = new LongAdder();
    private final LongAdder deletedFiles = new LongAdder();
    private final LongAdder deletedRows = new LongAdder();
    private final Map<TableId, Outcome> lastSuccesses = new ConcurrentHashMap<>();
    /// An error stands until its own task gets past it, so that another task's success does not hide it.
    private final Map<TableId, Map<String, Outcome>> errorsByTask = new ConcurrentHashMap<>();

    record Outcome(Instant time, String task, Optional<String> error) {}

    void countVisit()
    {
        visits.increment();
    }

    void countCompaction(long fileCount, long bytes)
    {
        compactions.increment();
        compactedFiles.add(fileCount);
        writtenBytes.add(bytes);
    }

    void countCleanup(Cleanup cleanup)
    {
        expiredSnapshots.add(cleanup.expiredSnapshots());
        deletedFiles.add(cleanup.deletedFiles());
    }

    void countRetention(long rowCount)
    {
        deletedRows.add(rowCount);
    }

    void record(TableId table, Outcome outcome)
    {
        if (outcome.error().isPresent()) {
            failures.increment();
            errorsByTask.computeIfAbsent(table, _ -> new ConcurrentHashMap<>()).put(outcome.task(), outcome);
        }
        else {
            lastSuccesses.put(table, outcome);
        }
    }

    /// The task has nothing left to fail at.
    void clearError(TableId table, String task)
    {
        Optional.ofNullable(errorsByTask.get(table)).ifPresent(errors -> errors.remove(task));
    }

    void retainOnly(Set<TableId> tables)
    {
        lastSuccesses.keySet().retainAll(tables);
        errorsByTask.keySet().retainAll(tables);
    }

    /// The latest error that still stands, or else the latest success.
    Optional<Outcome> lastOutcome(TableId table)
    {
        return errorsByTask.getOrDefault(table, Map.of()).values().stream()
                .max(Comparator.comparing(Outcome::time))
                .or(() -> Optional.ofNullable(lastSuccesses.get(table)));
    }

    /// How often a table has been looked at.
    @Managed
    public long getVisitCount()
    {
        return visits.sum();
    }

    @Managed
    public long getFailureCount()
    {
        return failures.sum();
    }

    @Managed
    public long getCompactionCount()
    {
        return compactions.sum();
    }

    @Managed
    public long getCompactedFileCount()
    {
        return compactedFiles.sum();
    }

    @Managed
    public long getWrittenBytes()
    {
        return writtenBytes.sum();
    }

    @Managed
    public long getExpiredSnapshotCount()
    {
        return expiredSnapshots.sum();
    }

    @Managed
    public long getDeletedFileCount()
    {
        return deletedFiles.sum();
    }

    @Managed
    public long getDeletedRowCount()
    {
        return deletedRows.sum();
    }
}
