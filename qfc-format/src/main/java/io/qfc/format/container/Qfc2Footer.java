package io.qfc.format.container;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.bytes.Checksums;
import io.qfc.format.bytes.CorruptDataException;
import io.qfc.format.bytes.Limit;
import io.qfc.format.bytes.UnsupportedFormatException;
import io.qfc.format.layout.Layout;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Schema;
import io.qfc.format.schema.SchemaJson;
import io.qfc.format.segment.Codec;
import io.qfc.format.segment.CodecPolicy;
import io.qfc.format.segment.PackedSegmentMap;
import io.qfc.format.segment.SegmentLocation;
import io.qfc.format.segment.SegmentMap;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.DistinctSketch;
import io.qfc.format.statistics.StatisticsCodec;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkArgument;
import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static java.util.Objects.requireNonNull;

/// The footer of a version 2 file.
///
/// ```text
/// footer     = u8 codec | uvar bodyLength | body, compressed | u32 crc32c of all before it
/// body       = uvar features | blob attributes | uvar n | n x blob column | blob layout | blob segmentMap | rollups, if any
/// rollups    = uvar r | r x (u64 id | uvar segment)
/// attributes = uvar timeIndex + 1, or 0 | u8 closed | uvar k | k x (uvar m | m x uvar position)
/// column     = blob field, as JSON | for the column and then each struct member, depth first: blob statistics | blob sketch
/// ```
/// `features` is a set of bits that a reader must know; none is defined. Bytes after the last part
/// of the body are ignored. An empty sketch is an absent one.
public final class Qfc2Footer
        implements Footer
{
    /// The parsed layout tree and fields are several times their stored size.
    private static final int PARSED_SIZE_FACTOR = 4;

    private final Slice attributes;
    private final List<Supplier<Column>> columns = new ArrayList<>();
    private final Layout layout;
    private final SegmentMap segments;
    private final List<StoredRollup> rollups;
    private final long retainedBytes;

    public Qfc2Footer(FileFrame frame)
    {
        Slice body = unwrap(frame.footer());
        ByteReader in = new ByteReader(body);
        long features = in.readVarint();
        if (features != 0) {
            throw UnsupportedFormatException.unknown("feature", Long.numberOfTrailingZeros(features));
        }
        attributes = in.readBlob();
        for (int left = Limit.COLUMNS.check(in.readVarint()); left > 0; left--) {
            ByteReader column = new ByteReader(in.readBlob());
            Slice field = column.readBlob();
            Slice summaries = column.readRest();
            columns.add(Suppliers.memoize(() -> new Column(SchemaJson.readField(field), summaries)));
        }
        layout = Layout.parse(in.readBlob());
        segments = new PackedSegmentMap(in.readBlob(), frame.dataEnd());
        rollups = in.remaining() == 0 ? List.of() : readRollups(in, segments.size());
        retainedBytes = (long) PARSED_SIZE_FACTOR * body.length();
    }

    private static List<StoredRollup> readRollups(ByteReader in, int segmentCount)
    {
        int count = in.readCount("the number of rollups", in.remaining());
        return Stream.generate(() -> new StoredRollup(in.readLong(), in.readCount("a rollup's segment", segmentCount - 1))).limit(count).toList();
    }

    private static Slice unwrap(Slice footer)
    {
        ByteReader whole = new ByteReader(footer);
        Slice covered = whole.readSlice(Math.max(0, footer.length() - Integer.BYTES));
        Checksums.verify(covered, whole.readInt());
        ByteReader in = new ByteReader(covered);
        Codec codec = Codec.fromId(in.readUnsignedByte());
        int bodyLength = Limit.FOOTER_BYTES.check(in.readVarint());
        return codec.decompress(in.readRest(), bodyLength);
    }

    /// @param summaries of every column and struct member
    static Slice write(Schema schema, Map<FieldPath, FieldSummary> summaries, Layout layout, List<SegmentLocation> segments, List<StoredRollup> rollups, CodecPolicy codec)
    {
        ByteWriter body = new ByteWriter(1024);
        body.writeVarint(0);
        body.writeBlob(writeAttributes(schema));
        body.writeVarint(schema.size());
        for (int position = 0; position < schema.size(); position++) {
            Field field = schema.field(position);
            Slice column = writeColumn(field, Lists.transform(FieldPath.of(position).withDescendants(field.storageType()), path -> requireNonNull(summaries.get(path))));
            Limit.FOOTER_BYTES.check((long) body.size() + column.length());
            body.writeBlob(column);
        }
        body.writeBlob(layout.toBytes());
        body.writeBlob(PackedSegmentMap.pack(segments));
        if (!rollups.isEmpty()) {
            body.writeVarint(rollups.size());
            for (StoredRollup rollup : rollups) {
                body.writeLong(rollup.id());
                body.writeVarint(rollup.segment());
            }
        }

        CodecPolicy.Stored stored = codec.apply(body.toSlice());
        ByteWriter footer = new ByteWriter();
        footer.writeByte(stored.codec().id());
        footer.writeVarint(Limit.FOOTER_BYTES.check(body.size()));
        footer.writeSlice(stored.bytes());
        footer.writeInt(Checksums.crc32c(footer.toSlice()));
        return footer.toSlice();
    }

    private static Slice writeAttributes(Schema schema)
    {
        ByteWriter out = new ByteWriter();
        out.writeVarint(schema.timeIndex().orElse(-1) + 1);
        out.writeByte(schema.closed() ? 1 : 0);
        out.writeVarint(schema.uniqueKeys().size());
        for (List<Integer> key : schema.uniqueKeys()) {
            out.writeVarint(key.size());
            key.forEach(out::writeVarint);
        }
        return out.toSlice();
    }

    private static Slice writeColumn(Field field, List<FieldSummary> summaries)
    {
        ByteWriter out = new ByteWriter();
        out.writeBlob(SchemaJson.toBytes(field));
        for (FieldSummary summary : summaries) {
            ByteWriter statistics = new ByteWriter();
            StatisticsCodec.write(summary.statistics(), statistics);
            out.writeBlob(statistics.toSlice());
            out.writeBlob(summary.distinctSketch().map(DistinctSketch::toBytes).orElse(Slices.EMPTY_SLICE));
        }
        return out.toSlice();
    }

    @Override
    public List<Field> columns()
    {
        return Lists.transform(columns, column -> column.get().field());
    }

    @Override
    public Schema schema()
    {
        ByteReader in = new ByteReader(attributes);
        int timeIndex = in.readCount("the time index", columns.size()) - 1;
        boolean closed = in.readUnsignedByte() != 0;
        List<List<Integer>> uniqueKeys = new ArrayList<>();
        for (int keys = in.readCount("the number of unique keys", in.remaining()); keys > 0; keys--) {
            int keyLength = in.readCount("the length of a unique key", columns.size());
            uniqueKeys.add(Stream.generate(() -> in.readCount("a key's column", columns.size() - 1)).limit(keyLength).toList());
        }
        try {
            return new Schema(columns(), timeIndex < 0 ? OptionalInt.empty() : OptionalInt.of(timeIndex), uniqueKeys, closed);
        }
        catch (IllegalArgumentException e) {
            throw new CorruptDataException("the schema is invalid: " + e.getMessage(), e);
        }
    }

    @Override
    public Layout layout()
    {
        return layout;
    }

    @Override
    public SegmentMap segments()
    {
        return segments;
    }

    @Override
    public ColumnStatistics statistics(FieldPath path)
    {
        Column column = columns.get(path.column()).get();
        ColumnStatistics statistics = StatisticsCodec.read(path.typeWithin(column.field().storageType()), new ByteReader(column.summaryOf(path).readBlob()));
        if (statistics.rowCount() != layout.rowCount()) {
            throw corrupt("a file of %s rows has statistics of %s rows", layout.rowCount(), statistics.rowCount());
        }
        return statistics;
    }

    @Override
    public Optional<DistinctSketch> distinctSketch(FieldPath path)
    {
        ByteReader summary = columns.get(path.column()).get().summaryOf(path);
        summary.readBlob();
        return Optional.of(summary.readBlob()).filter(sketch -> sketch.length() > 0).map(DistinctSketch::fromBytes);
    }

    @Override
    public List<StoredRollup> rollups()
    {
        return rollups;
    }

    @Override
    public long retainedBytes()
    {
        return retainedBytes;
    }

    private record Column(Field field, Slice summaries)
    {
        /// A reader placed at the statistics of `path`.
        ByteReader summaryOf(FieldPath path)
        {
            int index = FieldPath.of(path.column()).withDescendants(field.storageType()).indexOf(path);
            checkArgument(index >= 0, "column %s has no field %s", field.name(), path);
            ByteReader in = new ByteReader(summaries);
            for (int skipped = 0; skipped < 2 * index; skipped++) {
                in.readBlob();
            }
            return in;
        }
    }
}
