package io.qfc.plugin.transaction;

import com.google.common.base.Suppliers;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.table.Cleanup;
import io.qfc.metastore.table.Commit;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Retention;
import io.qfc.metastore.table.Snapshot;
import io.qfc.metastore.table.Table;
import io.qfc.metastore.table.Transaction;
import org.jspecify.annotations.Nullable;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

import static com.google.common.base.Preconditions.checkState;

/// One table as a [QfcTransaction] reads and changes it. Thread-safe.
public final class TableTransaction
{
    private final Table table;
    private final boolean autoCommit;
    /// The snapshot that was the latest when the transaction first asked. It does not move on after a commit: a finish that the
    /// engine repeats is recognised by its operation id, which the log looks for only in the commits after this snapshot.
    private final Supplier<Snapshot> base;
    private final Map<Long, Snapshot> namedSnapshots = new ConcurrentHashMap<>();
    private @Nullable Transaction staged;
    private @Nullable Snapshot working;

    TableTransaction(Table table, boolean autoCommit)
    {
        this.table = table;
        this.autoCommit = autoCommit;
        this.base = Suppliers.memoize(table::snapshot);
    }

    public TableDirectory directory()
    {
        return table.directory();
    }

    /// The working snapshot: the base, with the changes that the transaction has staged.
    public synchronized Snapshot snapshot()
    {
        if (staged == null) {
            return base.get();
        }
        if (working == null) {
            working = staged.workingSnapshot();
        }
        return working;
    }

    /// A committed snapshot, which stays readable to this transaction's planning even if it expires meanwhile.
    public Snapshot snapshot(long version)
    {
        return namedSnapshots.computeIfAbsent(version, table::snapshot);
    }

    public Snapshot snapshotAsOf(Instant time)
    {
        Snapshot snapshot = table.snapshotAsOf(time);
        return namedSnapshots.computeIfAbsent(snapshot.version(), _ -> snapshot);
    }

    public TableFiles files()
    {
        return TableFiles.of(snapshot(), directory());
    }

    TableFiles files(long version)
    {
        return TableFiles.of(snapshot(version), directory());
    }

    public List<Commit> history()
    {
        return table.history();
    }

    public Instant timeOf(Commit commit)
    {
        return table.timeOf(commit);
    }

    /// Stages one statement's change to the working snapshot.
    ///
    /// Under autocommit that is the whole transaction, and it commits here. The engine's own call comes only after it has
    /// begun to report the statement's row count, which a client may take to mean that the rows are stored.
    ///
    /// @param operationId makes a repeated commit do nothing
    public void stage(Operation operation, String operationId, Consumer<Transaction> change)
    {
        if (autoCommit) {
            Transaction statement = table.begin(base.get(), operation, operationId);
            change.accept(statement);
            statement.commit();
            return;
        }
        synchronized (this) {
            staged = staged == null ? table.begin(base.get(), operation, operationId) : staged.continueWith(operation);
            working = null;
            change.accept(staged);
        }
    }

    /// For work that is never repeated, such as a procedure's.
    public void stage(Operation operation, Consumer<Transaction> change)
    {
        stage(operation, UUID.randomUUID().toString(), change);
    }

    /// Commits at once, on the latest snapshot. See [Table#alter].
    public void alter(UnaryOperator<TableDefinition> edit)
    {
        unstaged().alter(edit);
    }

    /// Commits at once, on the latest snapshot. See [Table#alterAndAppend].
    public void alterAndAppend(Collection<String> fileNames, UnaryOperator<TableDefinition> edit, Function<TableDefinition, FileBatch> describeFiles)
    {
        unstaged().alterAndAppend(fileNames, edit, describeFiles);
    }

    /// Commits at once, on the latest snapshot. See [Table#rollback].
    public Snapshot restoreSnapshot(long version)
    {
        return unstaged().rollback(version);
    }

    public Cleanup expireSnapshots(Retention retention, int retainLast)
    {
        return unstaged().expireSnapshots(retention, retainLast);
    }

    public Cleanup removeOrphanFiles(Retention retention)
    {
        return unstaged().removeOrphanFiles(retention);
    }

    private Table unstaged()
    {
        checkState(!hasStagedChanges(), "the table has staged changes");
        return table;
    }

    synchronized boolean hasStagedChanges()
    {
        return staged != null;
    }

    void commit()
    {
        takeStaged().ifPresent(Transaction::commit);
    }

    void rollback()
    {
        takeStaged().ifPresent(Transaction::abort);
    }

    /// Only one of a commit and a rollback gets the staged change, so a rollback never deletes files that a commit may have adopted.
    private synchronized Optional<Transaction> takeStaged()
    {
        Optional<Transaction> taken = Optional.ofNullable(staged);
        staged = null;
        working = null;
        return taken;
    }
}
