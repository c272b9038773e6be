package io.qfc.metastore.manifest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.StatisticsCodec;
import io.qfc.metastore.codec.Json;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.definition.PartitionField;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;

import static java.util.Objects.requireNonNull;

/// The stored form of a list of [DataFile]s. Each list holds just the schemas and partitionings that its files use.
///
/// ```text
/// list  = uvar count | count x blob schema | uvar count | count x blob partitioning | uvar count | count x blob file
/// file  = name | uvar formatVersion | uvar sizeBytes | uvar footerBytes | uvar rowCount | u8 flags
///         | uvar schemaId | uvar partitioningId | value for each partition field | blob statistics
///         | if bit 1 of flags: name | uvar cardinality | u32 checksum
///         | if bit 2 of flags: u64 settingsDigest
///         | if bit 3 of flags: uvar count | count x (u64 rollupId | uvar rowCount | uvar sizeBytes)
///         | if bit 4 of flags: uvar longestTextBytes
/// value = u8 0;  u8 1 | scalar
/// ```
/// Ids are positions in the list. A reader ignores what follows the fields it knows in a file's blob.
public final class FileListCodec
{
    private static final int SKETCHED = 1;
    private static final int HAS_DELETES = 2;
    private static final int HAS_SETTINGS_DIGEST = 4;
    private static final int HAS_ROLLUPS = 8;
    private static final int HAS_LONGEST_TEXT = 16;

    private FileListCodec() {}

    /// @param implied a schema that the reader has at hand, which is stored as an empty blob
    public static Slice write(List<DataFile> files, Optional<FileSchema> implied)
    {
        Map<FileSchema, Integer> schemas = new LinkedHashMap<>();
        Map<List<PartitionField>, Integer> partitionings = new LinkedHashMap<>();
        for (DataFile file : files) {
            schemas.putIfAbsent(file.schema(), schemas.size());
            partitionings.putIfAbsent(file.partition().fields(), partitionings.size());
        }
        ByteWriter out = new ByteWriter();
        writeAll(schemas.keySet(), schema -> implied.equals(Optional.of(schema)) ? Slices.EMPTY_SLICE : schema.toBytes(), out);
        writeAll(partitionings.keySet(), FileListCodec::writePartitioning, out);
        writeAll(files, file -> writeFile(file, requireNonNull(schemas.get(file.schema())), requireNonNull(partitionings.get(file.partition().fields()))), out);
        return out.toSlice();
    }

    public static List<DataFile> read(Slice bytes, Optional<FileSchema> implied)
    {
        ByteReader in = new ByteReader(bytes);
        List<FileSchema> schemas = readAll(in, schema -> schema.length() == 0 && implied.isPresent() ? implied.orElseThrow() : FileSchema.fromBytes(schema));
        List<List<PartitionField>> partitionings = readAll(in, fields -> Json.list(Json.parse(fields), "fields", PartitionField::fromJson));
        return readAll(in, file -> readFile(new ByteReader(file), schemas, partitionings));
    }

    private static Slice writePartitioning(List<PartitionField> fields)
    {
        ObjectNode json = Json.newObject();
        json.set("fields", Json.array(fields, PartitionField::toJson));
        return Json.print(json);
    }

    private static Slice writeFile(DataFile file, int schemaId, int partitioningId)
    {
        ByteWriter out = new ByteWriter(64 + file.fieldStatistics().bytes().length());
        FileKind.DATA.write(file.name(), out);
        out.writeVarint(file.formatVersion());
        out.writeVarint(file.sizeBytes());
        out.writeVarint(file.footerBytes());
        out.writeVarint(file.rowCount());
        out.writeByte((file.sketched() ? SKETCHED : 0)
                | (file.deletionVector().isPresent() ? HAS_DELETES : 0)
                | (file.settingsDigest().isPresent() ? HAS_SETTINGS_DIGEST : 0)
                | (file.rollups().isEmpty() ? 0 : HAS_ROLLUPS)
                | (file.longestTextBytes().isPresent() ? HAS_LONGEST_TEXT : 0));
        out.writeVarint(schemaId);
        out.writeVarint(partitioningId);
        for (Optional<Scalar> value : file.partition().values()) {
            out.writeByte(value.isPresent() ? 1 : 0);
            value.ifPresent(scalar -> StatisticsCodec.writeScalar(scalar, out));
        }
        out.writeBlob(file.fieldStatistics().bytes());
        file.deletionVector().ifPresent(vector -> {
            FileKind.DELETION_VECTOR.write(vector.name(), out);
            out.writeVarint(vector.cardinality());
            out.writeInt(vector.checksum());
        });
        file.settingsDigest().ifPresent(out::writeLong);
        if (!file.rollups().isEmpty()) {
            out.writeVarint(file.rollups().size());
            for (FileRollup rollup : file.rollups()) {
                out.writeLong(rollup.id());
                out.writeVarint(rollup.rowCount());
                out.writeVarint(rollup.sizeBytes());
            }
        }
        file.longestTextBytes().ifPresent(out::writeVarint);
        return out.toSlice();
    }

    private static DataFile readFile(ByteReader in, List<FileSchema> schemas, List<List<PartitionField>> partitionings)
    {
        String name = FileKind.DATA.read(in);
        int formatVersion = in.readCount("a format version", Integer.MAX_VALUE);
        long sizeBytes = in.readLongCount("a file's size", Long.MAX_VALUE);
        int footerBytes = in.readCount("a footer's size", Integer.MAX_VALUE);
        long rowCount = in.readLongCount("a file's row count", DataFile.MAX_ROWS);
        int flags = in.readUnsignedByte();
        FileSchema schema = schemas.get(in.readCount("a schema id", schemas.size() - 1));
        List<PartitionField> fields = partitionings.get(in.readCount("a partitioning id", partitionings.size() - 1));
        List<Optional<Scalar>> values = new ArrayList<>();
        for (PartitionField field : fields) {
            DataType type = field.resultType(schema.field(field.sourceId()).type());
            values.add(in.readUnsignedByte() == 0 ? Optional.empty() : Optional.of(StatisticsCodec.readScalar(type, in)));
        }
        FieldStatistics statistics = new FieldStatistics(in.readBlob());
        Optional<DeletionVector> deletes = (flags & HAS_DELETES) == 0
                ? Optional.empty()
                : Optional.of(new DeletionVector(FileKind.DELETION_VECTOR.read(in), in.readLongCount("the number of deleted rows", rowCount), in.readInt()));
        OptionalLong settingsDigest = (flags & HAS_SETTINGS_DIGEST) == 0 ? OptionalLong.empty() : OptionalLong.of(in.readLong());
        List<FileRollup> rollups = (flags & HAS_ROLLUPS) == 0 ? List.of() : readRollups(in, rowCount);
        OptionalLong longestTextBytes = (flags & HAS_LONGEST_TEXT) == 0 ? OptionalLong.empty() : OptionalLong.of(in.readCount("the length of the longest text", Integer.MAX_VALUE));
        Partition partition = fields.isEmpty() ? Partition.NONE : new Partition(fields, values);
        return new DataFile(name, formatVersion, sizeBytes, footerBytes, rowCount, schema, partition, statistics, (flags & SKETCHED) != 0, deletes, settingsDigest, rollups, longestTextBytes);
    }

    private static List<FileRollup> readRollups(ByteReader in, long fileRowCount)
    {
        int count = in.readCount("the number of rollups", in.remaining());
        return Stream.generate(() -> new FileRollup(in.readLong(), in.readLongCount("a rollup's row count", fileRowCount), in.readLongCount("a rollup's size", Long.MAX_VALUE)))
                .limit(count)
                .toList();
    }

    private static <T> void writeAll(Collection<T> values, Function<T, Slice> writer, ByteWriter out)
    {
        out.writeVarint(values.size());
        values.forEach(value -> out.writeBlob(writer.apply(value)));
    }

    private static <T> List<T> readAll(ByteReader in, Function<Slice, T> reader)
    {
        ImmutableList.Builder<T> values = ImmutableList.builder();
        for (int count = in.readCount("the length of a list", in.remaining()); count > 0; count--) {
            values.add(reader.apply(in.readBlob()));
        }
        return values.build();
    }
}
