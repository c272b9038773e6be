package io.qfc.plugin.transaction;

import io.qfc.metastore.manifest.TableId;
import io.trino.spi.TrinoException;
import io.trino.spi.transaction.IsolationLevel;
import org.jspecify.annotations.Nullable;

import java.util.Optional;
import java.util.function.Function;

import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.StandardErrorCode.UNSUPPORTED_ISOLATION_LEVEL;

/// What one transaction may still write. Each table has a log of its own, so only one commit can be atomic: the row changes
/// of any number of statements on one table, or one statement of another kind. Thread-safe.
final class WriteRules
{
    private final boolean autoCommit;
    private final IsolationLevel isolation;
    private final Function<TableId, String> tableNames;
    private @Nullable TableId changedTable;
    private boolean closed;
    private @Nullable Deferred deferred;

    /// A change that waits for the end of the transaction.
    record Deferred(Runnable commit, Runnable rollback) {}

    WriteRules(boolean autoCommit, IsolationLevel isolation, Function<TableId, String> tableNames)
    {
        this.autoCommit = autoCommit;
        this.isolation = isolation;
        this.tableNames = tableNames;
    }

    boolean isAutoCommit()
    {
        return autoCommit;
    }

    synchronized void checkCanChangeRows(TableId table)
    {
        checkCanWrite();
        if (changedTable != null && !changedTable.equals(table)) {
            throw new TrinoException(NOT_SUPPORTED, "Cannot write table %s in a transaction that has written table %s. Each table commits alone, so use a transaction for each"
                    .formatted(tableNames.apply(table), tableNames.apply(changedTable)));
        }
    }

    synchronized void claimRows(TableId table)
    {
        checkCanChangeRows(table);
        changedTable = table;
    }

    synchronized void checkCanWriteAlone()
    {
        checkCanWrite();
        if (changedTable != null) {
            throw new TrinoException(NOT_SUPPORTED, "Only INSERT, DELETE, UPDATE, MERGE and TRUNCATE can share a transaction, and this one has written table %s. Commit it first"
                    .formatted(tableNames.apply(changedTable)));
        }
    }

    synchronized void claimAlone()
    {
        checkCanWriteAlone();
        closed = true;
    }

    /// Makes a change that is a commit of its own: at once under autocommit, and otherwise when the transaction commits.
    void runAtCommit(Runnable change)
    {
        runAtCommit(change, () -> {});
    }

    /// @param onRollback removes what has been prepared for the change
    void runAtCommit(Runnable change, Runnable onRollback)
    {
        if (autoCommit) {
            change.run();
            return;
        }
        synchronized (this) {
            claimAlone();
            deferred = new Deferred(change, onRollback);
        }
    }

    /// For work that reports what it has done, and so cannot wait for a commit.
    void checkAutoCommit()
    {
        if (!autoCommit) {
            throw new TrinoException(NOT_SUPPORTED, "This procedure commits by itself, so it cannot run within a transaction. Turn autocommit on for it");
        }
    }

    /// Only one of a commit and a rollback gets it.
    synchronized Optional<Deferred> takeDeferred()
    {
        Optional<Deferred> taken = Optional.ofNullable(deferred);
        deferred = null;
        return taken;
    }

    private void checkCanWrite()
    {
        if (autoCommit) {
            return;
        }
        if (isolation == IsolationLevel.SERIALIZABLE) {
            throw new TrinoException(UNSUPPORTED_ISOLATION_LEVEL, "A transaction that writes cannot be SERIALIZABLE, since qfc gives snapshot isolation. Use REPEATABLE READ");
        }
        if (closed) {
            throw new TrinoException(NOT_SUPPORTED, "Only INSERT, DELETE, UPDATE, MERGE and TRUNCATE can share a transaction, and this one has written with another statement. Commit it first");
        }
    }
}
