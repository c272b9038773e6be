package io.qfc.metastore.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import io.airlift.slice.Slice;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.codec.Frames;
import io.qfc.metastore.codec.Json;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.error.MetastoreException;

import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.collect.ImmutableMap.toImmutableMap;

/// A manifest file, through its descriptor in a checkpoint. The descriptor's statistics are always in terms of
/// the checkpoint's definition, so a change of columns rewrites descriptors but no manifest file.
public final class StoredManifest
        implements Manifest
{
    private static final String MAGIC = "QFM1";
    /// A rough allowance for the objects of one parsed entry.
    private static final int RETAINED_BYTES_PER_FILE = 320;

    private final TableDirectory directory;
    private final TableDefinition definition;
    private final ObjectNode descriptor;
    private final String name;
    private final long sizeBytes;
    private final int checksum;
    private final FileTotals totals;
    private final String minName;
    private final String maxName;
    private final FieldStatistics fieldStatistics;
    private final OptionalLong longestTextBytes;
    private final Map<PartitionField, BucketRange> buckets;
    private final Map<Integer, ColumnStatistics> statistics = new ConcurrentHashMap<>();

    public StoredManifest(TableDirectory directory, TableDefinition definition, JsonNode descriptor)
    {
        this.directory = directory;
        this.definition = definition;
        this.descriptor = Json.asObject(descriptor);
        this.name = FileKind.MANIFEST.checkName(Json.text(descriptor, "name"));
        this.sizeBytes = Json.count(descriptor, "bytes");
        this.checksum = (int) Json.count(descriptor, "crc32c");
        this.totals = FileTotals.readFrom(descriptor);
        this.minName = Json.text(descriptor, "min_name");
        this.maxName = Json.text(descriptor, "max_name");
        this.fieldStatistics = new FieldStatistics(Json.bytes(descriptor, "statistics"));
        this.longestTextBytes = descriptor.has("longest_text") ? OptionalLong.of(Json.smallCount(descriptor, "longest_text")) : OptionalLong.empty();
        this.buckets = ImmutableMap.copyOf(Json.list(descriptor, "buckets", range -> Map.entry(
                PartitionField.fromJson(Json.object(range, "field")),
                new BucketRange(Json.smallCount(range, "from"), Json.smallCount(range, "until")))));
    }

    /// Writes a manifest file that lists one or more files.
    static StoredManifest write(TableDirectory directory, TableDefinition definition, List<DataFile> files)
    {
        Slice body = FileListCodec.write(files, Optional.empty());
        // Reading the list back first means that none is written that could not be read
        FileListCodec.read(body, Optional.empty());
        Slice bytes = Frames.frame(MAGIC, body);
        String name = FileKind.MANIFEST.newName(directory.warehouse().clock());
        List<String> names = Lists.transform(files, DataFile::name);
        Manifest summary = new InlineManifest(definition, files);

        ObjectNode descriptor = Json.newObject()
                .put("name", name)
                .put("bytes", bytes.length())
                .put("crc32c", Integer.toUnsignedLong(Frames.checksumOf(bytes)))
                .put("min_name", Collections.min(names))
                .put("max_name", Collections.max(names))
                .put("statistics", encodeStatistics(definition, summary::statistics));
        summary.totals().writeTo(descriptor);
        summary.longestTextBytes().ifPresent(longest -> descriptor.put("longest_text", longest));
        writeBuckets(files, descriptor.putArray("buckets"));
        directory.warehouse().write(directory.path(name), bytes);
        return new StoredManifest(directory, definition, descriptor);
    }

    private static void writeBuckets(List<DataFile> files, ArrayNode ranges)
    {
        for (PartitionField field : ImmutableSet.copyOf(files.getFirst().partition().fields())) {
            List<OptionalInt> buckets = Lists.transform(files, file -> file.partition().bucket(field));
            if (buckets.stream().allMatch(OptionalInt::isPresent)) {
                IntSummaryStatistics range = buckets.stream().mapToInt(OptionalInt::orElseThrow).summaryStatistics();
                ranges.addObject().put("from", Math.max(0, range.getMin())).put("until", range.getMax() + 1).set("field", field.toJson());
            }
        }
    }

    private static String encodeStatistics(TableDefinition definition, IntFunction<ColumnStatistics> statistics)
    {
        Map<Integer, ColumnStatistics> fields = definition.fileSchema().fields().stream()
                .map(field -> field.ids().id())
                .collect(toImmutableMap(fieldId -> fieldId, statistics::apply));
        return Json.base64(FieldStatistics.of(fields).bytes());
    }

    /// The same file, summarised for a later definition of the table.
    StoredManifest evolve(TableDefinition later)
    {
        if (later.fileSchema().equals(definition.fileSchema())) {
            return this;
        }
        return new StoredManifest(directory, later, descriptor.deepCopy().put("statistics", encodeStatistics(later, fieldId -> parseStatistics(fieldId, later))));
    }

    /// Relative to the table's directory.
    public String name()
    {
        return name;
    }

    public long sizeBytes()
    {
        return sizeBytes;
    }

    public JsonNode descriptor()
    {
        return descriptor;
    }

    @Override
    public FileTotals totals()
    {
        return totals;
    }

    @Override
    public ColumnStatistics statistics(int fieldId)
    {
        return statistics.computeIfAbsent(fieldId, _ -> parseStatistics(fieldId, definition));
    }

    private ColumnStatistics parseStatistics(int fieldId, TableDefinition target)
    {
        try {
            return fieldStatistics.get(fieldId, totals.rowCount(), definition.fileSchema(), target);
        }
        catch (FormatException e) {
            throw new MetastoreException.Corrupt(directory.location(name), "its summary in the log is wrong: " + e.getMessage(), e);
        }
    }

    @Override
    public OptionalLong longestTextBytes()
    {
        return longestTextBytes;
    }

    @Override
    public boolean mayHoldBucket(PartitionField field, int bucket)
    {
        BucketRange range = buckets.get(field);
        return range == null || (bucket >= range.from() && bucket < range.until());
    }

    @Override
    public boolean mayHoldAny(NavigableSet<String> names)
    {
        String candidate = names.ceiling(minName);
        return candidate != null && candidate.compareTo(maxName) <= 0;
    }

    @Override
    public List<DataFile> files()
    {
        return directory.warehouse().cached(directory.path(name), Listing.class).map(Listing::files).orElseGet(() -> {
            List<DataFile> files = readFiles();
            directory.warehouse().cache(directory.path(name), new Listing(files), sizeBytes + (long) files.size() * RETAINED_BYTES_PER_FILE);
            return files;
        });
    }

    /// Reads the files from storage, and leaves the cache alone.
    public List<DataFile> readFiles()
    {
        String path = directory.path(name);
        Slice bytes = directory.read(name);
        return directory.warehouse().parse(path, () -> {
            List<DataFile> files = FileListCodec.read(Frames.unframe(MAGIC, bytes, checksum), Optional.empty());
            checkArgument(bytes.length() == sizeBytes && FileTotals.of(files).equals(totals), "it does not agree with its summary in the log");
            return files;
        });
    }

    private record BucketRange(int from, int until) {}

    private record Listing(List<DataFile> files) {}
}
