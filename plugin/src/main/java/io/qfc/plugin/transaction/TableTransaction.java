package io.qfc.plugin.transaction;

import com.google.common.base.Suppliers;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.table.Cleanup;
import io.qfc.metastore.table.Commit;
import io.qfc.metastore.table.CommitChanges;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Retention;
import io.qfc.metastore.table.RowMatcher;
import io.qfc.metastore.table.Snapshot;
import io.qfc.metastore.table.Table;
import io.qfc.metastore.table.Transaction;
import io.qfc.metastore.table.Verification;
import org.jspecify.annotations.Nullable;

import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/// One table as a [QfcTransaction] reads and changes it. Thread-safe.
public final class TableTransaction
{
    /// The operations of which several can make one commit.
    private static final Set<Operation> ROW_CHANGES = Set.of(Operation.APPEND, Operation.DELETE, Operation.UPDATE, Operation.OVERWRITE);

    private final Table table;
    private final WriteRules rules;
    private final CommitEvents events;
    private final Supplier<Author> author;
    /// The snapshot that was the latest when the transaction first asked. It does not move on after a commit: a finish that the
    /// engine repeats is recognised by its operation id, which the log looks for only in the commits after this snapshot.
    private final Supplier<Snapshot> base;
    private final Map<Long, Snapshot> namedSnapshots = new ConcurrentHashMap<>();
    private final Set<String> stagedOperationIds = new HashSet<>();
    private final Set<String> stagedStatements = new LinkedHashSet<>();
    private @Nullable Transaction staged;
    private @Nullable Snapshot working;

    /// @param author of the statement that is running
    TableTransaction(Table table, WriteRules rules, CommitEvents events, Supplier<Author> author)
    {
        this.events = events;
        this.table = table;
        this.rules = rules;
        this.author = author;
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

    /// See [Table#commitsBetween].
    public List<Commit> commitsBetween(long afterVersion, long lastVersion)
    {
        return table.commitsBetween(afterVersion, lastVersion);
    }

    /// See [Table#changesBetween].
    public List<CommitChanges> changesBetween(long afterVersion, long lastVersion)
    {
        return table.changesBetween(afterVersion, lastVersion);
    }

    /// See [Table#appendedBetween].
    public Optional<List<DataFile>> appendedBetween(Snapshot earlier, Snapshot later)
    {
        return table.appendedBetween(earlier, later);
    }

    /// See [Table#oldestSupersededAt].
    public Optional<Instant> oldestSupersededAt()
    {
        return table.oldestSupersededAt();
    }

    /// See [Table#retainedEntryCount].
    public long retainedEntryCount()
    {
        return table.retainedEntryCount();
    }

    /// See [Table#verify].
    public Verification verify(Optional<Verification.Opener> opener)
    {
        return table.verify(opener);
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
    /// @param operationId makes a repeated call do nothing
    public void stage(Operation operation, String operationId, Consumer<Transaction> change)
    {
        if (rules.isAutoCommit()) {
            Transaction statement = signed(statementOf(operation)).begin(base.get(), operation, operationId);
            change.accept(statement);
            events.observe(statement::commit);
            return;
        }
        synchronized (this) {
            if (!stagedOperationIds.add(operationId)) {
                return;
            }
            if (ROW_CHANGES.contains(operation)) {
                rules.claimRows(directory().id());
            }
            else {
                rules.claimAlone();
            }
            staged = staged == null ? table.begin(base.get(), operation, operationId) : staged.continueWith(operation);
            working = null;
            stagedStatements.add(statementOf(operation));
            change.accept(staged.sign(signature(String.join(", ", stagedStatements))));
        }
    }

    /// For work that is never repeated, such as a procedure's.
    public void stage(Operation operation, Consumer<Transaction> change)
    {
        stage(operation, UUID.randomUUID().toString(), change);
    }

    /// The number of statements that have been staged.
    public synchronized int stagedCount()
    {
        return stagedOperationIds.size();
    }

    /// The engine does not tell a connector whether it runs an UPDATE or a MERGE.
    private static String statementOf(Operation operation)
    {
        return switch (operation) {
            case CREATE -> "CREATE";
            case REPLACE -> "CREATE OR REPLACE";
            case APPEND -> "INSERT";
            case DELETE -> "DELETE";
            case UPDATE -> "UPDATE or MERGE";
            case OVERWRITE -> "TRUNCATE";
            case ROLLBACK -> "rollback_to_snapshot";
            case REVERT -> "revert_snapshot";
            case OPTIMIZE -> "optimize";
            case ALTER -> "ALTER";
            case ANALYZE -> "ANALYZE";
        };
    }

    /// A commit of its own, on the latest snapshot. See [Table#alter].
    public void alter(UnaryOperator<TableDefinition> edit)
    {
        if (!rules.isAutoCommit()) {
            // An edit that is refused should fail its own statement, and not only the commit.
            var _ = edit.apply(base.get().definition());
        }
        Table signed = signed(statementOf(Operation.ALTER));
        rules.runAtCommit(() -> events.observe(() -> signed.alter(edit)));
    }

    /// A commit of its own, on the latest snapshot. See [Table#alterAndAppend].
    public void alterAndAppend(Collection<String> fileNames, UnaryOperator<TableDefinition> edit, Function<TableDefinition, FileBatch> describeFiles)
    {
        Table signed = signed("add_files");
        rules.runAtCommit(() -> events.observe(() -> signed.alterAndAppend(fileNames, edit, describeFiles)), () -> directory().discard(fileNames));
    }

    /// Commits at once, on the latest snapshot. See [Table#rollback].
    public Snapshot restoreSnapshot(long version)
    {
        rules.checkAutoCommit();
        return events.observe(() -> signed(statementOf(Operation.ROLLBACK)).rollback(version));
    }

    /// Commits at once, on the latest snapshot. See [Table#revert].
    public Snapshot revertSnapshot(long version, RowMatcher matcher)
    {
        rules.checkAutoCommit();
        return events.observe(() -> signed(statementOf(Operation.REVERT)).revert(version, matcher));
    }

    public Cleanup expireSnapshots(Retention retention, int retainLast)
    {
        rules.checkAutoCommit();
        return table.expireSnapshots(retention, retainLast);
    }

    public Cleanup removeOrphanFiles(Retention retention)
    {
        rules.checkAutoCommit();
        return table.removeOrphanFiles(retention);
    }

    /// What a commit records of the running statement, given its kind.
    public Map<String, String> signature(String statement)
    {
        return author.get().sign(statement);
    }

    private Table signed(String statement)
    {
        return table.signedBy(signature(statement));
    }

    public synchronized boolean hasStagedChanges()
    {
        return staged != null;
    }

    void commit()
    {
        takeStaged().ifPresent(change -> events.observe(change::commit));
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
