package io.qfc.format.qfc1;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.Limit;
import io.qfc.format.bytes.LimitExceededException;
import io.qfc.format.bytes.UnsupportedFormatException;
import io.qfc.format.container.FormatVersion;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.file.FileVerifier;
import io.qfc.format.file.QfcFile;
import io.qfc.format.file.QfcWriter;
import io.qfc.format.file.WriterOptions;
import io.qfc.format.layout.RowRange;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.ByteSource;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestQfc1Writer
{
    private static final DataType TEXT = DataType.Utf8.UNBOUNDED;

    @Test
    void testSmallestFiles()
            throws IOException
    {
        assertThat(Qfc1Files.write(Schema.of(), 10, List.of())).isEqualTo(HandmadeFile.hex("51464331 00 00 02000000 51464331"));
        assertThat(Qfc1Files.read(Qfc1Files.write(Schema.of(), 10, List.of(new RecordBatch(25, List.of()))), RowPredicate.TRUE).stream().mapToInt(RecordBatch::rowCount).sum()).isEqualTo(25);
    }

    @Test
    void testTypeThatItLacks()
    {
        assertThatThrownBy(() -> Qfc1Files.write(Schema.of(Field.of("day", DataType.Primitive.DATE)), 10, List.of()))
                .isInstanceOf(UnsupportedFormatException.class)
                .hasMessage("column day: format version 1 cannot hold type date");
    }

    @Test
    void testTextThatIsNotUtf8()
    {
        assertThatThrownBy(() -> Qfc1Files.write(TEXT, 10, ColumnArrays.constant(TEXT, Scalar.of(HandmadeFile.hex("eda080")), 1)))
                .isInstanceOf(UnsupportedFormatException.class)
                .hasMessage("column c: format version 1 cannot hold text that is not valid UTF-8");
    }

    @Test
    void testGroupIsDividedOnlyWhereItCouldNotBeRead()
            throws IOException
    {
        // A value of 1 MB in 140 rows, among others that make the chunk plain, and then alone
        Scalar large = Scalar.of(utf8Slice("m".repeat(1 << 20)));
        List<Scalar> entries = new ArrayList<>(List.of(large));
        IntStream.range(0, 300).forEach(value -> entries.add(Scalar.of(utf8Slice("v" + value))));
        int[] codes = IntStream.range(0, 300).map(row -> row % 2 == 0 && row < 280 ? 0 : row + 1).toArray();
        ColumnArray mixed = new DictionaryArray(codes, ColumnArrays.of(PhysicalType.BINARY, entries));

        QfcFile divided = FileVerifier.verify(ByteSource.of("test.qfc", Qfc1Files.write(TEXT, 300, mixed)));
        assertThat(divided.newScan().split(1)).containsExactly(new RowRange(0, 150), new RowRange(150, 300));
        assertThat(Qfc1Files.open(Qfc1Files.write(TEXT, 300, ColumnArrays.constant(TEXT, large, 300))).newScan().split(1)).hasSize(1);
    }

    @Test
    void testTooManyChunks()
            throws IOException
    {
        int limit = Limit.VERSION_1_CHUNKS.maximum();
        QfcWriter writer = QfcWriter.create(OutputStream.nullOutputStream(), Schema.of(Field.of("c", INT64)), WriterOptions.builder().version(FormatVersion.V1).rowGroupRows(1).build());
        writer.write(RecordBatch.of(ColumnArrays.constant(INT64, null, 1000)));
        assertThat(writer.isNearlyFull()).isFalse();
        writer.write(RecordBatch.of(ColumnArrays.constant(INT64, null, limit - 1000)));
        assertThat(writer.isNearlyFull()).isTrue();
        assertThatThrownBy(() -> writer.write(RecordBatch.of(ColumnArrays.constant(INT64, null, 1))))
                .isInstanceOf(LimitExceededException.class)
                .hasMessage("262145 chunks in one version 1 file is past the limit of 262144");
    }
}
