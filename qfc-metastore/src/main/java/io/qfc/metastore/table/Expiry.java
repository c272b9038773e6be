package io.qfc.metastore.table;

import com.google.common.collect.Lists;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.log.Draft;
import io.qfc.metastore.log.Head;
import io.qfc.metastore.manifest.TableDirectory;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// Expires a table's oldest snapshots, and deletes what only they reach.
///
/// A file that has left the table comes back only by a rollback or a revert. So a file of the expired snapshots must stay just if the
/// oldest snapshot that is kept has it, or one of those commits does. The rest of the history need not be read, however long it is.
final class Expiry
{
    private final Table table;
    private final TableDirectory directory;
    /// The files that some retained snapshot is known to have.
    private final Set<String> kept = new HashSet<>();

    Expiry(Table table)
    {
        this.table = table;
        this.directory = table.directory();
    }

    Cleanup run(Retention retention, int retainLast)
    {
        if (retainLast < 1) {
            throw new MetastoreException.Invalid("At least one snapshot must be retained, not %s", retainLast);
        }
        Instant cutoff = Instant.ofEpochMilli(retention.cutoffMillis(directory.warehouse().clock()));
        Snapshot latest = table.snapshot();
        FileUsage usage = table.readHistory(head -> {
            long first = head.entry().oldestVersion();
            return FileUsage.read(table, first, Math.max(first, Math.min(currentAt(cutoff), oldestOfLast(head, retainLast))), Set.of());
        });
        long oldestVersion = usage.lastVersion();
        kept.addAll(usage.usedFrom(oldestVersion));
        // This comes before the commit, so that damage stops the expiry before it has any effect.
        table.readHistory(head -> keepRestored(head, oldestVersion, oldestVersion));

        table.commit(table.newOperationId(), latest.version(), (writer, _) -> {
            return writer.head().entry().oldestVersion() < oldestVersion ? Optional.of(Draft.expiry(oldestVersion)) : Optional.empty();
        });
        table.readHistory(head -> {
            // The entry that allows the deletions may be another process's, and not yet durable
            directory.warehouse().sync(table.log().path(head.version()));
            keepRestored(head, oldestVersion, Math.max(oldestVersion, latest.version()));
            table.log().removeExpired(head);
            return head;
        });

        List<FileUsage.Use> garbage = usage.uses().stream().filter(use -> !kept.contains(use.name())).toList();
        directory.warehouse().deleteAll(Lists.transform(garbage, use -> directory.path(use.name())));
        return new Cleanup(usage.snapshotCount() - 1, kept.size(), garbage.size(), garbage.stream().mapToLong(FileUsage.Use::sizeBytes).sum());
    }

    /// A snapshot may be in use until its successor appears, so the one that was current at the cutoff stays.
    private long currentAt(Instant cutoff)
    {
        try {
            return table.snapshotAsOf(cutoff).version();
        }
        catch (MetastoreException.NotFound e) {
            if (e.subject() != MetastoreException.Subject.SNAPSHOT) {
                throw e;
            }
            return 0;
        }
    }

    /// The version of the oldest of the last `count` snapshots, or zero if there are not so many.
    private long oldestOfLast(Head<Snapshot> head, int count)
    {
        long first = head.entry().oldestVersion();
        long version = table.snapshotOf(head).version();
        for (int wanted = count - 1; wanted > 0; ) {
            if (version - wanted < first) {
                return 0;
            }
            // Some of the entries may have only served clean-up.
            long earlier = version - wanted;
            wanted -= table.commitsBetween(earlier - 1, version - 1).size();
            version = earlier;
        }
        return version;
    }

    /// Keeps the files of the rollbacks and reverts after `afterVersion`.
    private Head<Snapshot> keepRestored(Head<Snapshot> head, long ownOldestVersion, long afterVersion)
    {
        long oldestVersion = head.entry().oldestVersion();
        if (oldestVersion > ownOldestVersion) {
            // Another expiry has gone further, and its oldest snapshot stands for the commits that can no longer be read.
            keepFilesOf(oldestVersion);
        }
        long version = table.snapshotOf(head).lineage().restoreVersion();
        while (version > Math.max(afterVersion, oldestVersion)) {
            Commit commit = table.snapshotOf(table.log().at(version)).commit();
            if (commit.changesRows() && !commit.is(Operation.APPEND) && !commit.isDeleteOrUpdate()) {
                keepFilesOf(version);
            }
            version = table.snapshotOf(table.log().at(commit.parentVersion())).lineage().restoreVersion();
        }
        return head;
    }

    private void keepFilesOf(long version)
    {
        kept.addAll(FileUsage.read(table, version, version, Set.copyOf(kept)).usedFrom(version));
    }
}
