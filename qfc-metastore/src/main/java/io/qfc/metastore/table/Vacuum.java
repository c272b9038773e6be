package io.qfc.metastore.table;

import com.google.common.collect.Lists;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.log.Draft;
import io.qfc.metastore.log.Head;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.store.GeneratedName;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.store.Warehouse;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/// Expiry and the removal of orphans. Each reads from storage all that the retained snapshots reach, commits an entry after which
/// no commit can come to depend on what it will delete, and reads what was committed meanwhile. It deletes only if all could be read.
final class Vacuum
{
    /// Where writers leave files. Any other directory is not ours, and may be a link that leads out of the warehouse.
    private static final Pattern REMOVABLE = Pattern.compile("((data|deletes|manifests)/)?[^/]+|log/(\\d+/)?\\p{XDigit}+\\.tmp");

    private final Table table;
    private final TableDirectory directory;
    private final Warehouse warehouse;

    Vacuum(Table table)
    {
        this.table = table;
        this.directory = table.directory();
        this.warehouse = directory.warehouse();
    }

    Cleanup expireSnapshots(Retention retention, int retainLast)
    {
        if (retainLast < 1) {
            throw new MetastoreException.Invalid("At least one snapshot must be retained, not %s", retainLast);
        }
        long cutoffMillis = retention.cutoffMillis(warehouse.clock());
        FileUsage usage = table.readHistory(head -> readUsage(head, 0, Set.of()));
        long oldestVersion = findOldestToRetain(usage, cutoffMillis, retainLast);
        table.commit(table.newOperationId(), usage.recordedTimes().lastKey(), (writer, _) -> {
            return writer.head().entry().oldestVersion() < oldestVersion ? Optional.of(Draft.expiry(oldestVersion)) : Optional.empty();
        });
        List<Store.Listed> candidates = warehouse.list(directory.path()).stream().filter(file -> usage.isUsed(nameOf(file))).toList();
        return sweep(usage, oldestVersion, candidates);
    }

    private long findOldestToRetain(FileUsage usage, long cutoffMillis, int retainLast)
    {
        CommitTimes times = table.readHistory(table::commitTimes);
        List<Map.Entry<Long, Instant>> history = List.copyOf(usage.recordedTimes().entrySet());
        int expired = 0;
        while (expired < history.size() - retainLast) {
            // A snapshot may be in use until its successor appears, so it is the successor's age that counts
            Map.Entry<Long, Instant> successor = history.get(expired + 1);
            if (times.timeOf(successor.getKey(), successor.getValue()).toEpochMilli() > cutoffMillis) {
                break;
            }
            expired++;
        }
        return history.get(expired).getKey();
    }

    Cleanup removeOrphanFiles(Retention retention)
    {
        long cutoffMillis = retention.cutoffMillis(warehouse.clock());
        List<Store.Listed> files = warehouse.list(directory.path());
        FileUsage usage = table.readHistory(head -> readUsage(head, 0, Set.of()));
        List<Store.Listed> candidates = files.stream()
                .filter(file -> !usage.isUsed(nameOf(file)) && REMOVABLE.matcher(nameOf(file)).matches())
                .filter(file -> Math.max(file.modified().toEpochMilli(), createdMillis(file)) <= cutoffMillis)
                .toList();
        long fenceMillis = candidates.stream().mapToLong(Vacuum::createdMillis).max().orElse(0);
        // The entry is needed even if the fence stands already: it makes every attempt that is under way start over
        table.commit(table.newOperationId(), table.snapshot().version(), (_, _) -> candidates.isEmpty() ? Optional.empty() : Optional.of(Draft.fence(fenceMillis)));
        return sweep(usage, usage.recordedTimes().firstKey(), candidates);
    }

    /// Deletes the candidates that no snapshot from `oldestVersion` on uses.
    ///
    /// @param usage as it was read before the clean-up's commit
    private Cleanup sweep(FileUsage usage, long oldestVersion, List<Store.Listed> candidates)
    {
        Set<String> retained = usage.usedFrom(oldestVersion);
        FileUsage meanwhile = table.readHistory(head -> {
            // The entry that allows the deletions may be another process's, and not yet durable
            warehouse.sync(table.log().path(head.version()));
            FileUsage latest = readUsage(head, usage.recordedTimes().lastKey(), retained);
            table.log().bury(head.entry().oldestVersion());
            return latest;
        });
        retained.addAll(meanwhile.usedFrom(oldestVersion));

        List<Store.Listed> garbage = candidates.stream().filter(file -> !retained.contains(nameOf(file))).toList();
        warehouse.deleteAll(Lists.transform(garbage, Store.Listed::path));
        long expiredSnapshots = usage.recordedTimes().headMap(oldestVersion).size();
        return new Cleanup(expiredSnapshots, retained.size(), garbage.size(), garbage.stream().mapToLong(Store.Listed::sizeBytes).sum());
    }

    /// Reads the snapshots from `firstVersion` on that `head` retains.
    private FileUsage readUsage(Head<Snapshot> head, long firstVersion, Set<String> knownManifests)
    {
        return FileUsage.read(table, Math.max(firstVersion, head.entry().oldestVersion()), table.snapshotOf(head).version(), knownManifests);
    }

    private String nameOf(Store.Listed file)
    {
        return file.path().substring(directory.path().length() + 1);
    }

    /// Zero for a file whose name was not generated, and which no commit can therefore adopt.
    private static long createdMillis(Store.Listed file)
    {
        return GeneratedName.createdMillis(file.path()).orElse(0);
    }
}
