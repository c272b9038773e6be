package io.qfc.metastore.table;

import com.google.common.collect.ImmutableMap;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.log.Draft;
import io.qfc.metastore.log.Head;
import io.qfc.metastore.log.Log;
import io.qfc.metastore.log.LogEntry;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.FileTotals;
import io.qfc.metastore.manifest.Manifest;
import io.qfc.metastore.manifest.ManifestWriter;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.store.GeneratedName;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

/// A handle on one table, which follows it through renames. It is cheap, stateless and thread-safe.
public final class Table
{
    private final TableDirectory directory;
    private final Log<Snapshot> log;
    private final BooleanSupplier registered;
    private final Map<String, String> signature;

    /// @param registered asks the catalog whether it still has the table
    public Table(TableDirectory directory, BooleanSupplier registered)
    {
        this(directory, registered, Map.of());
    }

    private Table(TableDirectory directory, BooleanSupplier registered, Map<String, String> signature)
    {
        this.signature = ImmutableMap.copyOf(signature);
        this.directory = directory;
        this.log = new Log<>(directory.warehouse(), directory.path("log"), new SnapshotJson(directory));
        this.registered = registered;
    }

    /// The same table, whose commits record in their summaries who made them.
    public Table signedBy(Map<String, String> newSignature)
    {
        return new Table(directory, registered, newSignature);
    }

    public TableDirectory directory()
    {
        return directory;
    }

    /// The latest snapshot. If it is cached, this costs one look for a newer entry.
    public Snapshot snapshot()
    {
        return unlessDropped(() -> snapshotOf(log.latest()));
    }

    public Snapshot snapshot(long version)
    {
        return readHistory(head -> {
            Snapshot snapshot = snapshotOf(head);
            if (version < snapshot.version() && version >= head.entry().oldestVersion()) {
                snapshot = snapshotOf(log.at(version));
            }
            if (snapshot.version() != version) {
                boolean expired = version > 0 && version < head.entry().oldestVersion();
                throw new MetastoreException.NotFound(MetastoreException.Subject.SNAPSHOT, "Snapshot %s %s".formatted(version, expired ? "has expired" : "does not exist"));
            }
            return snapshot;
        });
    }

    /// The snapshot that was the latest at `time`.
    public Snapshot snapshotAsOf(Instant time)
    {
        return readHistory(head -> {
            Snapshot latest = snapshotOf(head);
            CommitTimes times = commitTimes(head);
            if (!times.timeOf(latest.commit()).isAfter(time)) {
                return latest;
            }
            long low = head.entry().oldestVersion();
            long high = latest.version();
            // The first version that is too new is in [low, high]
            while (low < high) {
                long middle = (low + high) >>> 1;
                if (times.timeOf(middle, recordedTime(log.entry(middle))).isAfter(time)) {
                    high = middle;
                }
                else {
                    low = middle + 1;
                }
            }
            if (low == head.entry().oldestVersion()) {
                throw new MetastoreException.NotFound(MetastoreException.Subject.SNAPSHOT, "No snapshot exists at or before " + time);
            }
            return snapshotOf(log.at(low - 1));
        });
    }

    /// The commits of the snapshots that have not expired, oldest first. It reads an entry for each.
    public List<Commit> history()
    {
        return readHistory(head -> commitsBetween(head.entry().oldestVersion() - 1, snapshotOf(head).version()).stream().map(commitTimes(head)::correct).toList());
    }

    /// The commits after `afterVersion` and up to `lastVersion`, with their recorded times.
    public List<Commit> commitsBetween(long afterVersion, long lastVersion)
    {
        return log.entries(afterVersion + 1, lastVersion).map(this::commitOf).flatMap(Optional::stream).toList();
    }

    /// What the commits after `afterVersion` and up to `lastVersion` have done to the rows, oldest first. Rewrites are left out.
    ///
    /// @param afterVersion zero to begin with the table's creation
    public List<CommitChanges> changesBetween(long afterVersion, long lastVersion)
    {
        return readHistory(head -> {
            if (Math.max(1, afterVersion) < head.entry().oldestVersion()) {
                throw new MetastoreException.NotFound(MetastoreException.Subject.SNAPSHOT, "Snapshot %s has expired".formatted(Math.max(1, afterVersion)));
            }
            CommitTimes times = commitTimes(head);
            List<CommitChanges> changes = new ArrayList<>();
            AtomicReference<Snapshot> previous = new AtomicReference<>(Snapshot.detached(directory.id(), snapshotOf(head).definition(), List.of()));
            log.replay(Math.max(1, afterVersion), lastVersion, entry -> {
                Snapshot snapshot = snapshotOf(entry);
                Snapshot before = requireNonNull(previous.getAndSet(snapshot));
                if (entry.version() > afterVersion && snapshot.version() == entry.version() && snapshot.commit().changesRows()) {
                    changes.add(new CommitChanges(times.correct(snapshot.commit()), ChangedRows.between(before, snapshot)));
                }
            });
            return changes;
        });
    }

    List<ChangedRows> changesOf(Commit commit)
    {
        return ChangedRows.between(snapshotOf(log.at(commit.parentVersion())), snapshotOf(log.at(commit.version())));
    }

    /// Files that hold just the rows which were added between two snapshots, or empty if rows were also removed. If a rewrite
    /// has merged those rows with others, these are the files that first had them, which stay until `earlier` expires.
    public Optional<List<DataFile>> appendedBetween(Snapshot earlier, Snapshot later)
    {
        Optional<List<DataFile>> live = later.appendedSince(earlier);
        if (live.isPresent() || earlier.version() > later.version() || later.replacedVersion() > earlier.version()) {
            return live;
        }
        List<ChangedRows> changes = changesBetween(earlier.version(), later.version()).stream().flatMap(commit -> commit.rows().stream()).toList();
        boolean onlyNewFiles = changes.stream().allMatch(rows -> rows.inserted() && rows.within().isEmpty());
        return onlyNewFiles ? Optional.of(changes.stream().map(ChangedRows::file).toList()) : Optional.empty();
    }

    /// When `commit` took place, which is earlier than it records if a writer's clock was far ahead.
    public Instant timeOf(Commit commit)
    {
        return readHistory(this::commitTimes).timeOf(commit);
    }

    /// Says whether the table's drop or an expiry accounts for `failure` to read a file of the snapshot `version`.
    public Optional<MetastoreException.Removed> explainRemoval(long version, Exception failure)
    {
        boolean expired;
        try {
            checkRegistered();
            // Between two checkpoints files are only added, so the oldest snapshot keeps those of all since its checkpoint
            expired = readHistory(head -> version < log.entry(head.entry().oldestVersion()).checkpoint());
        }
        catch (MetastoreException.NotFound _) {
            return Optional.of(new MetastoreException.Removed(MetastoreException.Subject.RELATION, "The table was dropped while it was being read", failure));
        }
        catch (MetastoreException e) {
            failure.addSuppressed(e);
            return Optional.empty();
        }
        if (!expired) {
            return Optional.empty();
        }
        String message = "The snapshot expired while it was being read. Retry the statement, and keep snapshots for longer than statements run";
        return Optional.of(new MetastoreException.Removed(MetastoreException.Subject.SNAPSHOT, message, failure));
    }

    /// Starts a change that is based on what was read from `base`.
    ///
    /// @param operationId unique to the change; committing it again from the same base does nothing
    public Transaction begin(Snapshot base, Operation operation, String operationId)
    {
        checkArgument(base.tableId().equals(directory.id()), "the snapshot is of another table");
        return new Transaction(this, base, operation, operationId);
    }

    /// Applies `edit` to the latest definition, again if a concurrent commit gets in between. An edit that changes nothing commits nothing.
    public Snapshot alter(UnaryOperator<TableDefinition> edit)
    {
        return commit(newOperationId(), snapshot().version(), (writer, current) -> {
            TableDefinition definition = edit.apply(current.definition());
            if (definition.equals(current.definition())) {
                return Optional.empty();
            }
            SchemaChecks.checkEvolution(current, definition);
            return Optional.of(writer.checkpoint(Operation.ALTER, Map.of(), definition, current.manifests(), current.sketches(), SnapshotWriter.Effect.KEEPS_ROWS));
        });
    }

    /// Applies `edit` to the latest definition and appends files, in one commit. Both functions run again if a concurrent
    /// commit gets in between. The files are deleted if, and only if, the commit is sure not to happen.
    ///
    /// @param fileNames the new data files, which are closed
    /// @param describeFiles gives those files' entries under the edited definition
    public Snapshot alterAndAppend(Collection<String> fileNames, UnaryOperator<TableDefinition> edit, Function<TableDefinition, FileBatch> describeFiles)
    {
        return new EvolvingAppend(this, fileNames, edit, describeFiles).run();
    }

    /// Commits the rows of an earlier snapshot as a new one. The definition stays, unless the table has been replaced since.
    public Snapshot rollback(long version)
    {
        return new Rollback(this, snapshot(version)).run();
    }

    /// Undoes the commit that made a snapshot, and keeps the later ones.
    ///
    /// @throws MetastoreException.Invalid naming a later commit that is in the way
    public Snapshot revert(long version, RowMatcher matcher)
    {
        return new Revert(this, version, matcher).run();
    }

    /// Expires the snapshots that were superseded longer ago than `retention`, except the last `retainLast`, and deletes what only they reach.
    public Cleanup expireSnapshots(Retention retention, int retainLast)
    {
        return new Expiry(this).run(retention, retainLast);
    }

    /// When the oldest snapshot was superseded, unless it is the only one. It costs one request.
    public Optional<Instant> oldestSupersededAt()
    {
        return readHistory(head -> {
            long next = head.entry().oldestVersion() + 1;
            return next > snapshotOf(head).version() ? Optional.empty() : Optional.of(commitTimes(head).timeOf(next, recordedTime(log.entry(next))));
        });
    }

    /// The number of entries that have not expired. Each is a snapshot, apart from those that only served clean-up.
    public long retainedEntryCount()
    {
        return readHistory(head -> head.version() - head.entry().oldestVersion() + 1);
    }

    /// Checks that every file of the retained snapshots is there.
    ///
    /// @param opener present to also read each of them whole
    public Verification verify(Optional<Verification.Opener> opener)
    {
        return Verification.run(this, opener);
    }

    /// Deletes the files older than `retention` that no snapshot reaches. A writer that still holds one is refused when it commits.
    public Cleanup removeOrphanFiles(Retention retention)
    {
        return new OrphanRemoval(this).run(retention);
    }

    /// Writes the first snapshot of a table that the catalog does not name yet. Doing so again does nothing.
    public Snapshot initialize(TableDefinition definition, FileBatch batch)
    {
        SchemaChecks.checkFiles(batch.files(), definition);
        directory.checkPresent(batch.files());
        return snapshotOf(log.commit("create", 0, head -> {
            Map<String, String> summary = SnapshotWriter.summarize(Map.of(), FileTotals.of(batch.files()), FileTotals.ZERO);
            List<Manifest> manifests = new ManifestWriter(directory, definition, _ -> {}).cluster(batch.files());
            return Optional.of(new SnapshotWriter(directory, head, signature).checkpoint(Operation.CREATE, summary, definition, manifests, List.of(batch.sketches()), SnapshotWriter.Effect.REPLACES_TABLE));
        }));
    }

    /// Runs the commit protocol, and deletes the manifests of each attempt that loses.
    Snapshot commit(String operationId, long sinceVersion, BiFunction<SnapshotWriter, Snapshot, Optional<Draft>> proposal)
    {
        List<SnapshotWriter> attempts = new ArrayList<>();
        return unlessDropped(() -> snapshotOf(log.commit(operationId, sinceVersion, head -> {
            attempts.forEach(SnapshotWriter::discard);
            attempts.clear();
            checkRegistered();
            attempts.add(new SnapshotWriter(directory, head, signature));
            return proposal.apply(attempts.getLast(), snapshotOf(head));
        })));
    }

    /// Runs a reader of past entries, again if expiry removes them under it.
    <T> T readHistory(Function<Head<Snapshot>, T> reader)
    {
        return unlessDropped(() -> {
            while (true) {
                Head<Snapshot> head = log.latest();
                try {
                    return reader.apply(head);
                }
                catch (MetastoreException.Unreadable e) {
                    if (!log.hasExpiredSince(head)) {
                        throw e;
                    }
                }
            }
        });
    }

    CommitTimes commitTimes(Head<Snapshot> head)
    {
        return new CommitTimes(log, head, directory.warehouse().clock());
    }

    Log<Snapshot> log()
    {
        return log;
    }

    Snapshot snapshotOf(Head<Snapshot> head)
    {
        return head.state().orElseThrow(() -> directory.warehouse().corrupt(log.path(1), "it is missing"));
    }

    String newOperationId()
    {
        return GeneratedName.next(directory.warehouse().clock());
    }

    private Instant recordedTime(LogEntry entry)
    {
        return commitOf(entry).map(Commit::timestamp).orElse(Instant.ofEpochMilli(entry.timestampMillis()));
    }

    private Optional<Commit> commitOf(LogEntry entry)
    {
        return directory.warehouse().parse(log.path(entry.version()), () -> SnapshotJson.readCommit(entry));
    }

    /// Files that are missing because the table was dropped are no damage.
    private <T> T unlessDropped(Supplier<T> action)
    {
        try {
            return action.get();
        }
        catch (MetastoreException.Unreadable e) {
            checkRegistered();
            throw e;
        }
    }

    private void checkRegistered()
    {
        if (!registered.getAsBoolean()) {
            throw new MetastoreException.NotFound(MetastoreException.Subject.RELATION, "The table has been dropped");
        }
    }
}
