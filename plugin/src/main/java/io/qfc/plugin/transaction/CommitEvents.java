package io.qfc.plugin.transaction;

import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.table.Snapshot;
import org.weakref.jmx.Managed;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;

/// Counts the commits that this process makes to a catalog's tables, and tells of each. Thread-safe.
public final class CommitEvents
{
    private final LongAdder commits = new LongAdder();
    private final LongAdder conflicts = new LongAdder();
    private final List<Consumer<TableId>> listeners = new CopyOnWriteArrayList<>();

    /// @param listener runs on the committing thread, and must neither block nor fail
    public void addListener(Consumer<TableId> listener)
    {
        listeners.add(listener);
    }

    Snapshot observe(Supplier<Snapshot> commit)
    {
        Snapshot committed;
        try {
            committed = commit.get();
        }
        catch (MetastoreException.Conflict e) {
            conflicts.increment();
            throw e;
        }
        commits.increment();
        listeners.forEach(listener -> listener.accept(committed.tableId()));
        return committed;
    }

    /// Includes those of statements that found nothing to change.
    @Managed
    public long getCommitCount()
    {
        return commits.sum();
    }

    @Managed
    public long getConflictCount()
    {
        return conflicts.sum();
    }
}
