package io.qfc.format.file;

import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.ByteArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.RandomArrays;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.StructArray;
import io.qfc.format.bytes.Limit;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.Member;
import io.qfc.format.schema.Schema;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

import static io.qfc.format.schema.DataType.Primitive.BINARY;
import static io.qfc.format.schema.DataType.Primitive.INT8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

/// The writer takes what is at a limit and reads it back. It refuses what is past one, in a heap of 256 MB.
final class TestWriterLimits
{
    @Test
    void testAtTheLimits()
            throws IOException
    {
        assertRoundTrip(columns(Limit.COLUMNS.maximum()), row(Limit.COLUMNS.maximum()));
        assertRoundTrip(TestingFile.schema(BINARY), value(Limit.VALUE_BYTES.maximum()));
        // Past the length of text that Jackson reads unless told otherwise
        assertRoundTrip(Schema.of(Field.of("n".repeat(21_000_000), INT8)), row(1));

        ColumnArray nested = row(1).column(0);
        for (int depth = 0; depth < Limit.NESTING_DEPTH.maximum(); depth++) {
            nested = new StructArray(1, List.of(nested), null);
        }
        assertRoundTrip(nesting(Limit.NESTING_DEPTH.maximum()), RecordBatch.of(nested));
    }

    @Test
    void testPastTheLimits()
            throws Exception
    {
        assertThat(SmallHeap.run(TestWriterLimits.class, List.of())).containsSubsequence(
                "16385 columns is past the limit of 16384",
                "65 levels of nesting is past the limit of 64",
                "column c0: 67108865 bytes in one value is past the limit of 67108864",
                "a row group has from 1 to 16777216 rows, not 16777217",
                "bytes of footer is past the limit of 67108864");
    }

    static void main()
    {
        List<Callable<Object>> attempts = List.of(
                () -> columns(Limit.COLUMNS.maximum() + 1),
                () -> nesting(Limit.NESTING_DEPTH.maximum() + 1),
                () -> write(TestingFile.schema(BINARY), value(Limit.VALUE_BYTES.maximum() + 1)),
                () -> WriterOptions.builder().rowGroupRows(Limit.CHUNK_ROWS.maximum() + 1),
                () -> write(Schema.of(Collections.nCopies(100, Field.of("n".repeat(1 << 20), INT8))), row(100)));
        for (Callable<Object> attempt : attempts) {
            System.out.println(catchThrowable(attempt::call).getMessage());
        }
    }

    private static void assertRoundTrip(Schema schema, RecordBatch rows)
            throws IOException
    {
        TestingFile file = write(schema, rows);
        assertThat(file.open().schema().equals(schema)).isTrue();
        assertThat(RandomArrays.rows(file.scan(ScanRequest.of(schema)).getFirst().columns().getLast()).equals(RandomArrays.rows(rows.columns().getLast()))).isTrue();
    }

    private static TestingFile write(Schema schema, RecordBatch rows)
            throws IOException
    {
        return TestingFile.write(schema, WriterOptions.defaults(), rows);
    }

    private static Schema columns(int count)
    {
        return TestingFile.schema(Collections.nCopies(count, INT8).toArray(DataType[]::new));
    }

    private static Schema nesting(int depth)
    {
        return TestingFile.schema(Stream.<DataType>iterate(INT8, type -> new DataType.Struct(List.of(Member.of("m", type)))).skip(depth).findFirst().orElseThrow());
    }

    private static RecordBatch row(int columns)
    {
        return new RecordBatch(1, Collections.nCopies(columns, new ByteArray(new byte[] {7}, null)));
    }

    private static RecordBatch value(int bytes)
    {
        return RecordBatch.of(new BinaryArray(new byte[bytes], new int[] {0, bytes}, null));
    }
}
