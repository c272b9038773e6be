package io.qfc.format.file;

import io.airlift.slice.Slice;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.container.FileFrame;
import io.qfc.format.container.StoredRollup;
import io.qfc.format.encoding.EncodingRegistry;
import io.qfc.format.expression.Expression;
import io.qfc.format.layout.LayoutReader;
import io.qfc.format.layout.LayoutRegistry;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.FileScan;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.scan.ScanBatch;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Member;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.ByteSource;
import io.qfc.format.segment.SegmentCache;
import io.qfc.format.segment.SegmentSource;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.DistinctSketch;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import static com.google.common.base.Verify.verify;
import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// Reads all of a file and holds it to what it says of itself: both magics, every checksum, every
/// value, and the statistics of each zone and of the whole, recomputed from the data.
public final class FileVerifier
{
    /// Bounds the rows that are checked as one where no statistic shows that a zone has ended.
    private static final int MAX_ZONE_BOUNDARIES = 256;
    /// Sketches of the same values agree but for rounding.
    private static final double SKETCH_TOLERANCE = 1e-6;

    private final QfcFile file;
    private final FileScan scan;
    private final SegmentSource segments;

    private FileVerifier(QfcFile file, FileScan scan, SegmentSource segments)
    {
        this.file = file;
        this.scan = scan;
        this.segments = segments;
    }

    /// @return the file, which is sound
    /// @throws FormatException at the first fault, naming the file
    public static QfcFile verify(ByteSource source)
            throws IOException
    {
        return verify(source, LayoutRegistry.standard(), EncodingRegistry.standard());
    }

    /// Verifies a file that may use extensions.
    public static QfcFile verify(ByteSource source, LayoutRegistry layouts, EncodingRegistry encodings)
            throws IOException
    {
        QfcFile file = QfcFile.open(source);
        try {
            FileFrame.checkLeadingMagic(file.version(), source.read(0, FileFrame.MAGIC_BYTES));
        }
        catch (FormatException e) {
            throw e.in(file.name());
        }
        try {
            FileVerifier verifier = new FileVerifier(file, file.newScan(layouts, encodings), file.segments(source, SegmentCache.NONE));
            verifier.verifyContent();
            for (StoredRollup rollup : file.rollups()) {
                verifier.verifyRollup(rollup);
            }
        }
        catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e.getCause());
        }
        return file;
    }

    private void verifyRollup(StoredRollup rollup)
            throws IOException
    {
        ByteSource source = file.readRollup(rollup, segments);
        if (!QfcFile.open(source).rollups().isEmpty()) {
            throw corrupt("a rollup has rollups of its own").in(source.name());
        }
        QfcFile groups = verify(source);
        Optional<BigInteger> countedRows = groups.columnCount() == 0 ? Optional.empty() : groups.statistics(FieldPath.of(0)).sum().exactValue();
        if (!countedRows.equals(Optional.of(BigInteger.valueOf(file.rowCount())))) {
            throw corrupt("its groups do not add up to the file's %s rows", file.rowCount()).in(source.name());
        }
    }

    private void verifyContent()
    {
        Schema schema = file.schema();
        // A segment that no field uses must be intact too
        BitSet unread = new BitSet();
        unread.set(0, file.segmentCount());
        SegmentSource noting = new SegmentSource()
        {
            @Override
            public Slice read(int id)
            {
                Slice bytes = segments.read(id);
                unread.clear(id);
                return bytes;
            }

            @Override
            public void expect(BitSet ids)
            {
                segments.expect(ids);
            }
        };
        for (int column = 0; column < schema.size(); column++) {
            Field field = schema.field(column);
            for (FieldPath path : FieldPath.of(column).withDescendants(field.storageType())) {
                verifyField(noting, path, "%s, column %s".formatted(file.name(), nameOf(field, path)));
            }
        }
        try {
            unread.stream().forEach(segments::read);
        }
        catch (FormatException e) {
            throw e.in(file.name());
        }
    }

    private void verifyField(SegmentSource source, FieldPath path, String place)
    {
        DataType type = path.typeWithin(file.column(path.column()).storageType());
        // Statistics are asked of readers of their own, so that the scan lets go of data as it moves on
        LayoutReader claims = scan.readers(source).get(path);
        Optional<DistinctSketch> sketch = file.distinctSketch(path);
        Optional<DistinctSketch.Builder> distinct = sketch.map(_ -> new DistinctSketch.Builder(type));
        MeasuredRows whole = new MeasuredRows(type, 0);
        MeasuredRows zone = new MeasuredRows(type, 0);
        int boundaries = 0;

        RangeScan rows = scan.scan(source, ScanRequest.of(List.of(new Expression.Reference(path, type))), new RowRange(0, file.rowCount()));
        while (!rows.isFinished()) {
            ScanBatch batch = rows.next().orElseThrow();
            ColumnArray values = batch.column(0);
            distinct.ifPresent(builder -> builder.add(values));
            MeasuredRows measured = MeasuredRows.of(type, whole.range().end(), values);
            measured.check(claims.statistics(measured.range()), place);
            whole = whole.plus(measured);
            zone = zone.plus(measured);

            // A zone may take several batches, and its exact statistics hold only for all of them
            if (claims.nextBoundary(measured.range().start()) == measured.range().end()) {
                ColumnStatistics claimed = claims.statistics(zone.range());
                zone.check(claimed, place);
                boundaries++;
                if (describesWholeZones(claimed) || boundaries == MAX_ZONE_BOUNDARIES) {
                    zone = new MeasuredRows(type, whole.range().end());
                    boundaries = 0;
                }
            }
        }
        whole.check(file.statistics(path), place);
        sketch.ifPresent(stored -> checkSketch(stored, distinct.orElseThrow().build(), place));
    }

    private static boolean describesWholeZones(ColumnStatistics claimed)
    {
        return claimed.nullCount().exactValue().orElse(0L) > 0
                || Stream.of(claimed.min(), claimed.max(), claimed.sum(), claimed.valueBytes()).anyMatch(statistic -> statistic.exactValue().isPresent());
    }

    private static void checkSketch(DistinctSketch stored, DistinctSketch actual, String place)
    {
        try {
            if (Math.abs(stored.estimate() - actual.estimate()) > SKETCH_TOLERANCE * actual.estimate()) {
                throw corrupt("the distinct-count sketch says %.0f, but that of the data says %.0f", stored.estimate(), actual.estimate());
            }
        }
        catch (FormatException e) {
            throw e.in(place);
        }
    }

    private static String nameOf(Field column, FieldPath path)
    {
        StringBuilder name = new StringBuilder(column.name());
        DataType type = column.storageType();
        for (int position : path.members()) {
            Member member = ((DataType.Struct) type).members().get(position);
            name.append('.').append(member.name());
            type = member.type();
        }
        return name.toString();
    }
}
