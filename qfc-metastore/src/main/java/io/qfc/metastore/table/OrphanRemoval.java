package io.qfc.metastore.table;

import com.google.common.collect.Lists;
import io.qfc.metastore.log.Draft;
import io.qfc.metastore.log.Head;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.store.GeneratedName;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.store.Warehouse;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/// Deletes the files that no snapshot uses. It reads from storage all that the retained snapshots reach, commits an entry after which
/// no commit can come to depend on what it will delete, and reads what was committed meanwhile. It deletes only if all could be read.
final class OrphanRemoval
{
    /// Where writers leave files. Any other directory is not ours, and may be a link that leads out of the warehouse.
    private static final Pattern REMOVABLE = Pattern.compile("((data|deletes|manifests)/)?[^/]+|log/(\\d+/)?\\p{XDigit}+\\.tmp");

    private final Table table;
    private final TableDirectory directory;
    private final Warehouse warehouse;

    OrphanRemoval(Table table)
    {
        this.table = table;
        this.directory = table.directory();
        this.warehouse = directory.warehouse();
    }

    Cleanup run(Retention retention)
    {
        long cutoffMillis = retention.cutoffMillis(warehouse.clock());
        List<Store.Listed> files = warehouse.list(directory.path());
        FileUsage usage = table.readHistory(head -> readUsage(head, 0, Set.of()));
        Set<String> retained = usage.usedFrom(0);
        List<Store.Listed> candidates = files.stream()
                .filter(file -> !retained.contains(nameOf(file)) && REMOVABLE.matcher(nameOf(file)).matches())
                .filter(file -> Math.max(file.modified().toEpochMilli(), createdMillis(file)) <= cutoffMillis)
                .toList();
        long fenceMillis = candidates.stream().mapToLong(OrphanRemoval::createdMillis).max().orElse(0);
        // The entry is needed even if the fence stands already: it makes every attempt that is under way start over
        table.commit(table.newOperationId(), table.snapshot().version(), (_, _) -> candidates.isEmpty() ? Optional.empty() : Optional.of(Draft.fence(fenceMillis)));

        FileUsage meanwhile = table.readHistory(head -> {
            // The entry that allows the deletions may be another process's, and not yet durable
            warehouse.sync(table.log().path(head.version()));
            FileUsage latest = readUsage(head, usage.lastVersion(), retained);
            table.log().removeExpired(head);
            return latest;
        });
        retained.addAll(meanwhile.usedFrom(0));
        List<Store.Listed> garbage = candidates.stream().filter(file -> !retained.contains(nameOf(file))).toList();
        warehouse.deleteAll(Lists.transform(garbage, Store.Listed::path));
        return new Cleanup(0, retained.size(), garbage.size(), garbage.stream().mapToLong(Store.Listed::sizeBytes).sum());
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
