package io.qfc.format.fuzz;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.RandomArrays;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.container.FileFrame;
import io.qfc.format.container.FormatVersion;
import io.qfc.format.container.StoredRollup;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.file.Arrangement;
import io.qfc.format.file.Compression;
import io.qfc.format.file.QfcFile;
import io.qfc.format.file.TestingFile;
import io.qfc.format.file.WriterOptions;
import io.qfc.format.layout.LayoutPrinter;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.ByteSource;
import io.qfc.format.segment.SegmentLocation;
import io.qfc.format.segment.SegmentSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkState;
import static io.qfc.format.schema.DataType.Primitive.BOOLEAN;
import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static java.lang.Math.toIntExact;

/// A whole file, `qfc1` or `qfc2`: its footer, layouts, statistics, zone maps, bloom filters and rollups.
public record FileTarget(String name)
        implements FuzzTarget
{
    private static final int MAX_BATCHES = 3;

    @Override
    public List<Slice> seeds()
            throws IOException
    {
        return name.equals("qfc1") ? version1Seeds() : version2Seeds();
    }

    private static List<Slice> version1Seeds()
            throws IOException
    {
        List<Slice> seeds = new ArrayList<>();
        for (int seed = 0; seed < 8; seed++) {
            Random random = new Random(seed);
            DataType[] types = {BOOLEAN, INT64, FLOAT64, DataType.Utf8.UNBOUNDED};
            RecordBatch rows = new RecordBatch(70, Stream.of(types).map(type -> RandomArrays.array(random, type, 70)).toList());
            seeds.add(TestingFile.write(TestingFile.schema(types), WriterOptions.builder().version(FormatVersion.V1).rowGroupRows(66).build(), rows).bytes());
        }
        return seeds;
    }

    private static List<Slice> version2Seeds()
            throws IOException
    {
        List<Slice> seeds = new ArrayList<>();
        Random random = new Random(1);
        for (DataType type : RandomArrays.allTypes()) {
            // The larger file has zones, and a shared dictionary if it holds text
            for (int rows : List.of(20, 9000)) {
                WriterOptions.Builder options = WriterOptions.builder()
                        .compression(random.nextInt(6) == 0 ? Compression.SMALL : Compression.NONE)
                        .arrangement(random.nextInt(4) == 0 ? Arrangement.ROW_GROUPS : Arrangement.STRUCT_OF_CHUNKS)
                        .rowGroupRows(rows - 3)
                        .bloomFilters(ValueOrder.of(type).isPresent() && random.nextBoolean() ? Set.of(FieldPath.of(0)) : Set.of());
                ColumnArray values = RandomArrays.array(random, type, 9).take(IntStream.range(0, rows).map(row -> 9 * row / rows).toArray());
                seeds.add(TestingFile.write(TestingFile.schema(type), options.build(), RecordBatch.of(values)).bytes());
            }
        }
        seeds.add(Slices.wrappedBuffer(Files.readAllBytes(Path.of("../test-resources/qfc2/rollups.qfc"))));
        return seeds;
    }

    @Override
    public boolean accepts(Slice input)
            throws IOException
    {
        int end = input.length() - FileFrame.TRAILER_BYTES;
        if (name.equals("qfc2") && end >= 0 && input.getUnsignedInt(end) <= end) {
            Fuzzer.reseal(input.slice(end - input.getInt(end), input.getInt(end)));
        }
        try {
            QfcFile file = QfcFile.open(ByteSource.of(name, input));
            SegmentSource segments = id -> {
                SegmentLocation location = file.segment(id);
                return location.codec().decompress(input.slice(toIntExact(location.offset()), location.length()), location.decodedLength());
            };
            use(file, segments);
            for (StoredRollup rollup : file.rollups()) {
                ByteSource source = file.readRollup(rollup, segments);
                QfcFile groups = QfcFile.open(source);
                scan(groups.scan(source, ScanRequest.of(groups.schema())));
            }
            return true;
        }
        catch (FormatException e) {
            checkState(e.getMessage().startsWith(name), "the error does not name the file: %s", e);
            return false;
        }
    }

    private static void use(QfcFile file, SegmentSource segments)
    {
        Schema schema = file.schema();
        // As in a table, where the metastore knows the number of rows
        RowRange rows = new RowRange(0, Math.min(file.rowCount(), 100_000));
        scan(file.newScan().scan(segments, ScanRequest.of(schema), rows));
        for (int column = 0; column < schema.size(); column++) {
            DataType columnType = schema.field(column).storageType();
            for (FieldPath path : FieldPath.of(column).withDescendants(columnType)) {
                DataType type = path.typeWithin(columnType);
                for (ValuePredicate predicate : Use.predicates(type)) {
                    scan(file.newScan().scan(segments, ScanRequest.of(List.of(new Expression.Reference(path, type))).withFilter(RowPredicate.test(path, type, predicate)), rows));
                }
                file.statistics(path);
                file.distinctUpperBound(path);
                file.distinctSketch(path);
            }
        }
        file.newScan().split(Math.max(1, file.rowCount() / 3));
        file.newScan().walk(segments, new LayoutPrinter(id -> file.segment(id).length(), _ -> {}));
    }

    private static void scan(RangeScan scan)
    {
        for (int step = 0; step < MAX_BATCHES && !scan.isFinished(); step++) {
            scan.next().ifPresent(batch -> {
                List<ColumnArray> columns = batch.load().columns();
                IntStream.range(0, columns.size()).forEach(batch::statistics);
                columns.forEach(column -> Use.rows(column.slice(0, Math.min(batch.rowCount(), 32)), Math.min(batch.rowCount(), 32)));
            });
        }
    }
}
