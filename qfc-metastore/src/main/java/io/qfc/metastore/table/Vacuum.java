package io.qfc.metastore.table;

import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.log.Draft;
import io.qfc.metastore.log.Head;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.InlineManifest;
import io.qfc.metastore.manifest.Manifest;
import io.qfc.metastore.manifest.StoredManifest;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.store.GeneratedName;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.store.Warehouse;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/// Expiry and the removal of orphans. Each first commits an entry after which no commit can come to depend on what it will
/// delete, then reads from storage all that the retained snapshots reach, and deletes only if all of that could be read.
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
        List<Commit> history = table.history();
        int expired = 0;
        // A snapshot may be in use until its successor appears, so it is the successor's age that counts
        while (expired < history.size() - retainLast && history.get(expired + 1).timestamp().toEpochMilli() <= cutoffMillis) {
            expired++;
        }
        long oldestVersion = history.get(expired).version();
        Set<String> reachedBefore = table.readHistory(this::reachable);
        table.commit(table.newOperationId(), history.getLast().version(), (writer, _) -> {
            return writer.head().entry().oldestVersion() < oldestVersion ? Optional.of(Draft.expiry(oldestVersion)) : Optional.empty();
        });
        List<Store.Listed> candidates = warehouse.list(directory.path()).stream().filter(file -> reachedBefore.contains(nameOf(file))).toList();
        return sweep(expired, candidates);
    }

    Cleanup removeOrphanFiles(Retention retention)
    {
        long cutoffMillis = retention.cutoffMillis(warehouse.clock());
        List<Store.Listed> files = warehouse.list(directory.path());
        Set<String> reached = table.readHistory(this::reachable);
        List<Store.Listed> candidates = files.stream()
                .filter(file -> !reached.contains(nameOf(file)) && REMOVABLE.matcher(nameOf(file)).matches())
                .filter(file -> Math.max(file.modified().toEpochMilli(), createdMillis(file)) <= cutoffMillis)
                .toList();
        long fenceMillis = candidates.stream().mapToLong(Vacuum::createdMillis).max().orElse(0);
        // The entry is needed even if the fence stands already: it makes every attempt that is under way start over
        table.commit(table.newOperationId(), table.snapshot().version(), (_, _) -> candidates.isEmpty() ? Optional.empty() : Optional.of(Draft.fence(fenceMillis)));
        return sweep(0, candidates);
    }

    private Cleanup sweep(long expiredSnapshots, List<Store.Listed> candidates)
    {
        Set<String> reached = table.readHistory(head -> {
            // The entry that allows the deletions may be another process's, and not yet durable
            warehouse.sync(table.log().path(head.version()));
            Set<String> names = reachable(head);
            table.log().bury(head.entry().oldestVersion());
            return names;
        });
        List<Store.Listed> garbage = candidates.stream().filter(file -> !reached.contains(nameOf(file))).toList();
        garbage.forEach(file -> warehouse.delete(file.path()));
        return new Cleanup(expiredSnapshots, reached.size(), garbage.size(), garbage.stream().mapToLong(Store.Listed::sizeBytes).sum());
    }

    /// The names of all files that the snapshots retained by `head` reach.
    private Set<String> reachable(Head<Snapshot> head)
    {
        Set<String> names = new HashSet<>();
        table.log().replay(head.entry().oldestVersion(), table.snapshotOf(head).version(), past -> {
            for (Manifest manifest : table.snapshotOf(past).manifests()) {
                switch (manifest) {
                    case InlineManifest inline -> addNames(inline.files(), names);
                    case StoredManifest stored -> addNames(names.add(stored.name()) ? stored.readFiles() : List.of(), names);
                }
            }
        });
        return names;
    }

    private static void addNames(List<DataFile> files, Set<String> names)
    {
        for (DataFile file : files) {
            names.add(file.name());
            file.deletionVector().ifPresent(vector -> names.add(vector.name()));
        }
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
