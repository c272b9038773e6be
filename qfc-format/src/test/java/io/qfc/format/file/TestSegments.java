package io.qfc.format.file;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RandomArrays;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.bytes.Checksums;
import io.qfc.format.bytes.CorruptDataException;
import io.qfc.format.expression.Expression;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.ByteSource;
import io.qfc.format.segment.Coalescing;
import io.qfc.format.segment.Codec;
import io.qfc.format.segment.CodecPolicy;
import io.qfc.format.segment.SegmentLocation;
import io.qfc.format.segment.SegmentOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;

import static io.qfc.format.schema.DataType.Primitive.INT64;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestSegments
{
    private static final int ZONE = 8192;
    private static final Schema THREE_COLUMNS = TestingFile.schema(INT64, INT64, INT64);
    private static final SegmentOptions PLAIN = Compression.NONE.segmentOptions();

    private static ColumnArray noise(int seed, int rows)
    {
        return new LongArray(new Random(seed).longs(rows).toArray(), null);
    }

    private static TestingFile write(SegmentOptions options, RecordBatch rows)
            throws IOException
    {
        TestingFile file = TestingFile.write(THREE_COLUMNS, WriterOptions.builder().segments(options).build(), rows);
        assertThat(RandomArrays.rows(RecordBatch.concat(file.on(Coalescing.NONE).scan(ScanRequest.of(THREE_COLUMNS))).column(2))).isEqualTo(RandomArrays.rows(rows.column(2)));
        return file;
    }

    private static List<SegmentLocation> segments(TestingFile file)
            throws IOException
    {
        QfcFile footer = file.open();
        return IntStream.range(0, footer.segmentCount()).mapToObj(footer::segment).toList();
    }

    private static ScanRequest columns(int... positions)
    {
        return ScanRequest.of(Arrays.stream(positions).mapToObj(position -> new Expression.Reference(FieldPath.of(position), INT64)).toList());
    }

    @Test
    void testPadding()
            throws IOException
    {
        RecordBatch rows = RecordBatch.of(noise(1, 101), noise(2, 101), noise(3, 101));
        TestingFile packed = write(PLAIN, rows);
        // Nothing but the frame lies around and between segments
        assertThat(packed.length()).isEqualTo(4 + segments(packed).stream().mapToLong(SegmentLocation::length).sum() + packed.open().footerBytes() + 8);
        assertThat(segments(write(PLAIN.withAlignment(4096), rows))).extracting(SegmentLocation::offset).containsExactly(4096L, 8192L, 12288L);
    }

    @Test
    void testDeduplication()
            throws IOException
    {
        RecordBatch rows = RecordBatch.of(noise(1, 1000), noise(2, 1000), noise(1, 1000));
        assertThat(segments(write(PLAIN, rows))).hasSize(3);
        assertThat(segments(write(PLAIN.withDeduplication(true), rows))).hasSize(2);
    }

    @Test
    void testDataAndMetadataCodecsAreApart()
            throws IOException
    {
        // Redundancy that only a codec of bytes can see, and zones that all look alike
        ColumnArray values = new LongArray(new Random(1).longs(ZONE).map(value -> value & 0x0703_0303_0303_0303L).toArray(), null).take(IntStream.range(0, 6 * ZONE).map(row -> row % ZONE).toArray()).flatten();
        RecordBatch rows = RecordBatch.of(values, values, values);
        for (Codec data : Codec.values()) {
            for (Codec metadata : List.of(Codec.NONE, Codec.LZ4, Codec.ZSTD)) {
                List<SegmentLocation> segments = segments(write(PLAIN.withCodecs(CodecPolicy.of(data), CodecPolicy.of(metadata)), rows));
                assertThat(segments.getFirst().codec()).isEqualTo(data);
                assertThat(segments.getLast().codec()).isEqualTo(metadata);
            }
        }
    }

    @Test
    void testCodecIsLeftOutWhereItDoesNotPay()
            throws IOException
    {
        RecordBatch rows = RecordBatch.of(noise(1, 5000), noise(2, 5000), noise(3, 5000));
        assertThat(segments(write(Compression.SMALL.segmentOptions(), rows))).extracting(SegmentLocation::codec).containsOnly(Codec.NONE);
    }

    @Test
    void testCoalescing()
            throws IOException
    {
        // Four chunks of 512 kB in each column
        int rows = 4 * 65_536;
        TestingFile file = write(PLAIN, RecordBatch.of(noise(1, rows), noise(2, rows), noise(3, rows)));
        for (Coalescing storage : List.of(Coalescing.NONE, Coalescing.DISK)) {
            TestingFile disk = file.on(storage);
            disk.scan(columns(0, 2));
            assertThat(disk.requests()).isEqualTo(8);
        }
        TestingFile remote = file.on(Coalescing.OBJECT_STORE);
        remote.scan(columns(0, 2));
        assertThat(remote.requests()).isEqualTo(2);
        assertThat(remote.bytesRead()).isLessThan(file.length() * 7 / 10);

        TestingFile small = write(PLAIN, RecordBatch.of(noise(1, 100), noise(2, 100), noise(3, 100))).on(Coalescing.DISK);
        small.scan(columns(0, 2));
        assertThat(small.requests()).isEqualTo(1);
    }

    @Test
    void testLocalSources(@TempDir Path directory)
            throws IOException
    {
        RecordBatch rows = RecordBatch.of(noise(1, 70_000), noise(2, 70_000), noise(3, 70_000));
        Path path = Files.write(directory.resolve("a.qfc"), write(PLAIN, rows).bytes().getBytes());
        try (ByteSource read = ByteSource.open(path); ByteSource mapped = ByteSource.map(path)) {
            for (ByteSource source : List.of(read, mapped)) {
                List<Object> values = new ArrayList<>();
                QfcFile.open(source).scan(source, columns(1)).forEach(batch -> values.addAll(RandomArrays.rows(batch.column(0))));
                assertThat(values).isEqualTo(RandomArrays.rows(rows.column(1)));
                assertThatThrownBy(() -> source.read(source.length() - 1, 2)).isInstanceOf(EOFException.class);
            }
        }
    }

    @Test
    void testWideFileIsOpenedLazily()
            throws IOException
    {
        Schema schema = TestingFile.schema(Collections.nCopies(1000, INT64).toArray(DataType[]::new));
        TestingFile file = TestingFile.write(schema, WriterOptions.builder().segments(PLAIN).build(), new RecordBatch(10, IntStream.range(0, 1000).mapToObj(column -> noise(column, 10)).toList()));
        QfcFile footer = QfcFile.open(file);
        assertThat(file.requests()).isEqualTo(2);
        QfcFile.open(file, OptionalInt.of(footer.footerBytes()));
        assertThat(file.requests()).isEqualTo(3);

        // With every other column's description spoilt, under a valid checksum, two columns still read
        String text = file.bytes().toString(ISO_8859_1).replaceAll("\\{(\"name\":\"c(?!7\"|993\"))", "?$1");
        Slice spoilt = Slices.wrappedBuffer(text.getBytes(ISO_8859_1));
        int checksumOffset = spoilt.length() - 12;
        spoilt.setInt(checksumOffset, Checksums.crc32c(spoilt.slice(checksumOffset + 4 - footer.footerBytes(), footer.footerBytes() - 4)));
        ByteSource source = ByteSource.of("spoilt.qfc", spoilt);
        assertThat(RandomArrays.rows(QfcFile.open(source).scan(source, columns(7, 993)).next().orElseThrow().column(1))).isEqualTo(RandomArrays.rows(noise(993, 10)));
        assertThatThrownBy(() -> QfcFile.open(source).scan(source, columns(8))).isInstanceOf(CorruptDataException.class).hasMessageStartingWith("spoilt.qfc, column at position 8");
    }
}
