package io.qfc.metastore.log;

import com.google.common.base.Strings;
import io.airlift.slice.Slices;
import io.qfc.format.bytes.CorruptDataException;
import io.qfc.metastore.codec.Frames;
import io.qfc.metastore.codec.Json;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.store.Parallel;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.store.Warehouse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Where a log's entries are. They lie in directories of 256, and a hint names the newest directory,
/// so that finding the end lists two small directories however long the log is.
final class LogFiles
{
    private static final int SHARD_ENTRIES = 256;
    private static final Pattern ENTRY = Pattern.compile("\\d{10}/(\\d{12})\\.json");

    private final Warehouse warehouse;
    private final String directory;

    LogFiles(Warehouse warehouse, String directory)
    {
        this.warehouse = warehouse;
        this.directory = directory;
    }

    String path(long version)
    {
        return shardPath(version / SHARD_ENTRIES) + "/" + Strings.padStart(Long.toString(version), 12, '0') + ".json";
    }

    static boolean startsShard(long version)
    {
        return version % SHARD_ENTRIES == 0;
    }

    void writeHint(long version)
    {
        warehouse.overwrite(hintPath(), Frames.frameJson(Json.print(Json.newObject().put("version", version))));
    }

    /// Zero if there are no entries. Entries are listed, not probed, so that a gap cannot pass for the end.
    long findLastVersion()
    {
        long hint = readHint();
        NavigableMap<Long, Store.Listed> hinted = hint == 0 ? new TreeMap<>() : listEntries(shardPath(hint / SHARD_ENTRIES));
        long last = hinted.isEmpty() ? 0 : hinted.lastKey();
        // An entry without a predecessor may be a stalled writer's, in a shard that was freed after an old hint was written
        if (last == 0 || !(hinted.containsKey(last - 1) || warehouse.exists(path(last - 1)))) {
            return lastVersionIn(directory);
        }
        for (long shard = hint / SHARD_ENTRIES + 1; ; shard++) {
            long lastInShard = lastVersionIn(shardPath(shard));
            if (lastInShard == 0) {
                return last;
            }
            last = lastInShard;
        }
    }

    /// Empties the entries before `version`. Their names stay taken for now, so a stalled writer cannot publish under one.
    /// Only shards that still have such entries are listed.
    ///
    /// @return the first shards, as far as they hold nothing but tombstones that were made by `cutoffMillis`
    List<Long> buryBefore(long version, long cutoffMillis)
    {
        long lastShard = version / SHARD_ENTRIES;
        long firstShard = lastShard;
        while (firstShard > 0 && !warehouse.list(shardPath(firstShard - 1)).isEmpty()) {
            firstShard--;
        }
        List<Long> oldShards = new ArrayList<>();
        for (long shard = firstShard; shard <= lastShard; shard++) {
            Collection<Store.Listed> expired = listEntries(shardPath(shard)).headMap(version).values();
            Parallel.forEach(expired.stream().filter(file -> file.sizeBytes() > 0).toList(), file -> warehouse.overwrite(file.path(), Slices.EMPTY_SLICE));
            boolean isOld = shard < lastShard && expired.stream().allMatch(file -> file.sizeBytes() == 0 && file.modified().toEpochMilli() <= cutoffMillis);
            if (isOld && oldShards.size() == shard - firstShard) {
                oldShards.add(shard);
            }
        }
        return oldShards;
    }

    void deleteShard(long shard)
    {
        warehouse.deleteDirectory(shardPath(shard));
    }

    /// All entries and tombstones, by version.
    NavigableMap<Long, Store.Listed> listEntries()
    {
        return listEntries(directory);
    }

    private NavigableMap<Long, Store.Listed> listEntries(String listed)
    {
        NavigableMap<Long, Store.Listed> entries = new TreeMap<>();
        for (Store.Listed file : warehouse.list(listed)) {
            long version = versionOf(file);
            if (version > 0) {
                entries.put(version, file);
            }
        }
        return entries;
    }

    /// Zero if the hint is missing, damaged or unreadable, since a listing can always do without it.
    private long readHint()
    {
        try {
            return warehouse.find(hintPath()).map(bytes -> Json.count(Json.parse(Frames.unframeJson(bytes)), "version")).orElse(0L);
        }
        catch (CorruptDataException | MetastoreException.StorageFailure _) {
            return 0;
        }
    }

    private long lastVersionIn(String listed)
    {
        return warehouse.list(listed).stream().mapToLong(this::versionOf).max().orElse(0);
    }

    private long versionOf(Store.Listed file)
    {
        Matcher matcher = ENTRY.matcher(file.path().substring(directory.length() + 1));
        return matcher.matches() ? Long.parseLong(matcher.group(1)) : 0;
    }

    private String shardPath(long shard)
    {
        return directory + "/" + Strings.padStart(Long.toString(shard), 10, '0');
    }

    private String hintPath()
    {
        return directory + "/hint.json";
    }
}
