package io.qfc.metastore.table;

import com.google.common.collect.Maps;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.DeletionVector;
import io.qfc.metastore.manifest.InlineManifest;
import io.qfc.metastore.manifest.Manifest;
import io.qfc.metastore.manifest.StoredManifest;
import io.qfc.metastore.store.Parallel;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;

/// Which files a range of a table's snapshots use, and until when. It is read from storage and never from a cache, so
/// that damage shows, with one request for each log entry and each manifest.
final class FileUsage
{
    /// Manifests are gathered into batches, so that their reads overlap without all of them being held at once.
    private static final int MANIFESTS_PER_BATCH = 4 * Parallel.MAX_REQUESTS;

    private final Set<String> knownManifests;
    private final Map<String, Use> uses = new HashMap<>();
    /// The manifests of the snapshot seen last. Each is read only when its last use is known.
    private Map<String, ManifestUse> current = new HashMap<>();
    private final List<ManifestUse> unread = new ArrayList<>();
    private long snapshotCount;
    private long lastVersion;

    /// A data file, a deletion vector or a manifest.
    ///
    /// @param lastVersion the last snapshot that uses it
    /// @param sizeBytes zero for a deletion vector, whose size is not recorded
    record Use(String name, long lastVersion, long sizeBytes, Optional<DeletionVector> vector) {}

    private record ManifestUse(StoredManifest manifest, long lastVersion) {}

    private FileUsage(Set<String> knownManifests)
    {
        this.knownManifests = knownManifests;
    }

    /// @param knownManifests the names of manifests to leave out, with their files
    static FileUsage read(Table table, long firstVersion, long lastVersion, Set<String> knownManifests)
    {
        FileUsage usage = new FileUsage(knownManifests);
        table.log().replay(firstVersion, lastVersion, head -> usage.add(table.snapshotOf(head)));
        usage.unread.addAll(usage.current.values());
        usage.readManifests();
        return usage;
    }

    long snapshotCount()
    {
        return snapshotCount;
    }

    long lastVersion()
    {
        return lastVersion;
    }

    Collection<Use> uses()
    {
        return uses.values();
    }

    /// The names of the files that the snapshots from `version` on use. The caller owns the set.
    Set<String> usedFrom(long version)
    {
        return new HashSet<>(Maps.filterValues(uses, use -> use.lastVersion() >= version).keySet());
    }

    private void add(Snapshot snapshot)
    {
        if (snapshot.version() == lastVersion) {
            // The entry only served clean-up.
            return;
        }
        lastVersion = snapshot.version();
        snapshotCount++;
        Map<String, ManifestUse> previous = current;
        current = new HashMap<>();
        for (Manifest manifest : snapshot.manifests()) {
            switch (manifest) {
                case InlineManifest inline -> usesOf(inline.files(), lastVersion).forEach(this::use);
                case StoredManifest stored -> {
                    if (!knownManifests.contains(stored.name())) {
                        previous.remove(stored.name());
                        current.put(stored.name(), new ManifestUse(stored, lastVersion));
                    }
                }
            }
        }
        unread.addAll(previous.values());
        if (unread.size() >= MANIFESTS_PER_BATCH) {
            readManifests();
        }
    }

    private void readManifests()
    {
        Parallel.map(unread.stream(), use -> usesOf(use.manifest().readFiles(), use.lastVersion())).forEach(files -> files.forEach(this::use));
        unread.forEach(use -> use(new Use(use.manifest().name(), use.lastVersion(), use.manifest().sizeBytes(), Optional.empty())));
        unread.clear();
    }

    private void use(Use use)
    {
        uses.merge(use.name(), use, BinaryOperator.maxBy(Comparator.comparingLong(Use::lastVersion)));
    }

    private static List<Use> usesOf(List<DataFile> files, long version)
    {
        List<Use> found = new ArrayList<>();
        for (DataFile file : files) {
            found.add(new Use(file.name(), version, file.sizeBytes(), Optional.empty()));
            file.deletionVector().ifPresent(vector -> found.add(new Use(vector.name(), version, 0, Optional.of(vector))));
        }
        return found;
    }
}
