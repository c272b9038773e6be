package io.qfc.metastore.table;

import com.google.common.collect.Maps;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.InlineManifest;
import io.qfc.metastore.manifest.Manifest;
import io.qfc.metastore.manifest.StoredManifest;
import io.qfc.metastore.store.Parallel;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/// Which files a range of a table's snapshots use, and until when. It is read from storage and never from a cache, so
/// that damage shows, with one request for each log entry and each manifest.
final class FileUsage
{
    /// Manifests are gathered into batches, so that their reads overlap without all of them being held at once.
    private static final int MANIFESTS_PER_BATCH = 4 * Parallel.MAX_REQUESTS;

    private final Set<String> knownManifests;
    private final NavigableMap<Long, Instant> recordedTimes = new TreeMap<>();
    /// The last snapshot that uses each data file, deletion vector and manifest.
    private final Map<String, Long> lastVersions = new HashMap<>();
    /// The manifests of the snapshot seen last. Each is read only when its last use is known.
    private Map<String, ManifestUse> current = new HashMap<>();
    private final List<ManifestUse> unread = new ArrayList<>();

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

    /// The time that each snapshot's commit records, by version.
    NavigableMap<Long, Instant> recordedTimes()
    {
        return Collections.unmodifiableNavigableMap(recordedTimes);
    }

    boolean isUsed(String name)
    {
        return lastVersions.containsKey(name);
    }

    /// The names of the files that the snapshots from `version` on use. The caller owns the set.
    Set<String> usedFrom(long version)
    {
        return new HashSet<>(Maps.filterValues(lastVersions, last -> last >= version).keySet());
    }

    private void add(Snapshot snapshot)
    {
        long version = snapshot.version();
        recordedTimes.put(version, snapshot.commit().timestamp());
        Map<String, ManifestUse> previous = current;
        current = new HashMap<>();
        for (Manifest manifest : snapshot.manifests()) {
            switch (manifest) {
                case InlineManifest inline -> namesOf(inline.files()).forEach(name -> use(name, version));
                case StoredManifest stored -> {
                    if (!knownManifests.contains(stored.name())) {
                        previous.remove(stored.name());
                        current.put(stored.name(), new ManifestUse(stored, version));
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
        Parallel.map(unread.stream(), use -> Map.entry(use, namesOf(use.manifest().readFiles()))).forEach(listing -> {
            long version = listing.getKey().lastVersion();
            use(listing.getKey().manifest().name(), version);
            listing.getValue().forEach(name -> use(name, version));
        });
        unread.clear();
    }

    private void use(String name, long version)
    {
        lastVersions.merge(name, version, Math::max);
    }

    private static List<String> namesOf(List<DataFile> files)
    {
        List<String> names = new ArrayList<>();
        for (DataFile file : files) {
            names.add(file.name());
            file.deletionVector().ifPresent(vector -> names.add(vector.name()));
        }
        return names;
    }
}
