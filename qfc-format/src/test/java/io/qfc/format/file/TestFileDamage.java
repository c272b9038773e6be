package io.qfc.format.file;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.container.FormatVersion;
import io.qfc.format.layout.Layout;
import io.qfc.format.layout.LayoutRegistry;
import io.qfc.format.layout.LayoutStrategies;
import io.qfc.format.layout.LayoutStrategy;
import io.qfc.format.layout.LayoutWriter;
import io.qfc.format.layout.StructLayout;
import io.qfc.format.qfc1.HandmadeFile;
import io.qfc.format.qfc1.Qfc1Type;
import io.qfc.format.scan.ScanBatch;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.ByteSource;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

import static io.airlift.slice.Slices.utf8Slice;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/// Every flipped bit and every truncation of small files, and statistics that lie.
final class TestFileDamage
{
    private static final String NAME = "small.qfc";
    private static final DataType INT64 = DataType.Primitive.INT64;

    @Test
    void testVersion2NoticesEveryFlippedBit()
            throws IOException
    {
        for (Compression compression : List.of(Compression.NONE, Compression.SMALL)) {
            Slice file = smallFile(WriterOptions.builder().compression(compression));
            assertThat(FileVerifier.verify(ByteSource.of(NAME, file)).rowCount()).isEqualTo(40);
            for (int bit = 0; bit < file.length() * Byte.SIZE; bit++) {
                assertThat(refusal(flip(file, bit), TestFileDamage::scan)).as("bit %s", bit).isPresent();
            }
        }
    }

    /// Without checksums a flip may give other values, but nothing other than an error of the format may come of it.
    @Test
    void testVersion1FailsCleanlyOnFlippedBits()
            throws IOException
    {
        Slice file = smallFile(WriterOptions.builder().version(FormatVersion.V1));
        int refused = 0;
        for (int bit = 0; bit < file.length() * Byte.SIZE; bit++) {
            refused += refusal(flip(file, bit), FileVerifier::verify).isPresent() ? 1 : 0;
        }
        assertThat(refused).isGreaterThan(file.length());
    }

    @Test
    void testEveryTruncationIsNoticed()
            throws IOException
    {
        for (FormatVersion version : FormatVersion.values()) {
            Slice file = smallFile(WriterOptions.builder().version(version));
            for (int length = 0; length < file.length(); length++) {
                assertThat(refusal(file.slice(0, length), TestFileDamage::scan)).as("the first %s bytes", length).isPresent();
                assertThat(refusal(file.slice(file.length() - length, length), TestFileDamage::scan)).as("the last %s bytes", length).isPresent();
            }
        }
    }

    @Test
    void testVerifierRecomputesVersion1Statistics()
            throws IOException
    {
        // The values are 1 and 2
        Map.of("01 02 01 0202 0204", "null count", "00 02 02 0200 0204", "minimum", "00 02 01 0202 0202", "maximum").forEach((statistics, what) ->
                assertThatThrownBy(() -> FileVerifier.verify(ByteSource.of(NAME, HandmadeFile.of(Qfc1Type.INT64, 2, "00 02 00 02 04", statistics))))
                        .hasMessage("small.qfc, column c: the stored %s of rows 0 to 1 does not match the data", what));
    }

    @Test
    void testVerifierRecomputesZones()
            throws IOException
    {
        // Two rows of different zones change places in the data alone, so the statistics of the whole file stay true
        long[] values = LongStream.range(0, 20_000).map(row -> row % 100).toArray();
        long[] swapped = values.clone();
        swapped[9001] = values[19_002];
        swapped[19_002] = values[9001];
        LayoutStrategy lying = (type, context) -> StructLayout.STRUCT.writer(type, (_, column) -> {
            LayoutWriter zones = LayoutStrategies.column(1 << 20).open(column.type(), context);
            LayoutWriter data = LayoutStrategies.flat().open(column.type(), context);
            data.write(new LongArray(swapped, null));
            return new LayoutWriter()
            {
                @Override
                public void write(ColumnArray array)
                {
                    zones.write(array);
                }

                @Override
                public Layout finish()
                {
                    Layout zoned = zones.finish();
                    return Layout.of(LayoutRegistry.standard().kindOf(zoned), zoned.rowCount(), zoned.metadata(), zoned.segments(), List.of(data.finish()));
                }

                @Override
                public long retainedBytes()
                {
                    return zones.retainedBytes();
                }
            };
        });
        Slice file = write(Schema.of(Field.of("c", INT64)), WriterOptions.builder().strategy(lying), RecordBatch.of(new LongArray(values, null)));
        assertThat(refusal(file, FileVerifier::verify)).contains("small.qfc, column c: the stored sum of rows 8192 to 16383 does not match the data");
    }

    @Test
    void testVerifierChecksTheLeadingMagicOfALargeFile()
            throws IOException
    {
        Slice file = write(Schema.of(Field.of("c", INT64)), WriterOptions.builder(), RecordBatch.of(new LongArray(new Random(1).longs(20_000).toArray(), null)));
        assertThat(refusal(file, FileVerifier::verify)).isEmpty();
        assertThat(refusal(flip(file, 0), FileVerifier::verify)).contains("small.qfc: the file does not start with the magic QFC2");
    }

    private static Slice smallFile(WriterOptions.Builder options)
            throws IOException
    {
        List<@Nullable Scalar> names = new ArrayList<>();
        IntStream.range(0, 40).forEach(row -> names.add(row % 7 == 0 ? null : Scalar.of(utf8Slice("name " + row % 3))));
        return write(
                Schema.of(Field.of("id", INT64), Field.of("day", INT64), Field.of("name", DataType.Utf8.UNBOUNDED)),
                options,
                RecordBatch.of(
                        new LongArray(new Random(1).longs(40, 0, 1000).toArray(), null),
                        new LongArray(LongStream.range(0, 40).map(row -> row / 15).toArray(), null),
                        ColumnArrays.of(PhysicalType.BINARY, names)));
    }

    private static Slice write(Schema schema, WriterOptions.Builder options, RecordBatch rows)
            throws IOException
    {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        QfcWriter writer = QfcWriter.create(bytes, schema, options.build());
        writer.write(rows);
        writer.finish();
        return Slices.wrappedBuffer(bytes.toByteArray());
    }

    private static Slice flip(Slice file, int bit)
    {
        Slice flipped = file.copy();
        flipped.setByte(bit / Byte.SIZE, file.getByte(bit / Byte.SIZE) ^ (1 << (bit % Byte.SIZE)));
        return flipped;
    }

    private static void scan(ByteSource source)
            throws IOException
    {
        QfcFile file = QfcFile.open(source);
        file.scan(source, ScanRequest.of(file.schema())).forEach(ScanBatch::load);
    }

    /// The message of the error that reading ends in, which must name the file.
    private static Optional<String> refusal(Slice file, Reading reading)
            throws IOException
    {
        try {
            reading.read(ByteSource.of(NAME, file));
            return Optional.empty();
        }
        catch (FormatException e) {
            assertThat(e).hasMessageStartingWith(NAME);
            return Optional.ofNullable(e.getMessage());
        }
    }

    private interface Reading
    {
        void read(ByteSource source)
                throws IOException;
    }
}
