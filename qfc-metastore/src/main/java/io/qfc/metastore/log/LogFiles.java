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
        long last = hint == 0 ? 0 : lastVersionIn(shardPath(hint / SHARD_ENTRIES));
        if (last == 0) {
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

    /// Empties the entries before `version`. Their names stay taken, so a stalled writer cannot publish under one.
    void buryBefore(long version)
    {
        List<Store.Listed> expired = listEntries().headMap(version).values().stream().filter(file -> file.sizeBytes() > 0).toList();
        Parallel.forEach(expired, file -> warehouse.overwrite(file.path(), Slices.EMPTY_SLICE));
    }

    /// All entries and tombstones, by version.
    NavigableMap<Long, Store.Listed> listEntries()
    {
        NavigableMap<Long, Store.Listed> entries = new TreeMap<>();
        for (Store.Listed file : warehouse.list(directory)) {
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
