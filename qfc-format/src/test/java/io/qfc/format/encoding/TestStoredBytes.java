package io.qfc.format.encoding;

import io.airlift.slice.Slices;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.CorruptDataException;
import io.qfc.format.bytes.LimitExceededException;
import io.qfc.format.bytes.UnsupportedFormatException;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Member;
import org.junit.jupiter.api.Test;

import java.util.HexFormat;
import java.util.List;

import static io.qfc.format.encoding.TestingColumn.TEXT;
import static io.qfc.format.encoding.TestingColumn.rows;
import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static io.qfc.format.schema.DataType.Primitive.INT8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/// Arrays written out from the specification, valid and not.
final class TestStoredBytes
{
    private static final DataType LIST = DataType.ListOf.of(INT8);

    @Test
    void testValidArrays()
    {
        assertNumbers("01 05 ff", 5, -1);
        assertNumbers("02 01 01 07", 7, 7, 7);
        assertNumbers("07 02 03 01 02000000 01000000 01 08 09", 8, 8, 9);
        assertNumbers("08 01 0a000000 02 01 01 feffffff", 10, 8, 6);
        assertNumbers("09 02 01 01000000 00000000 01000000 01 08 09", 9, 8, 9);
        // Base -1, scale 2, reference 3, and one exception
        assertNumbers("06 01 02 01 00 03 01 0100 0a", 5, 19, 5);
        // Rows 0 and 1 are in the first two lanes
        assertNumbers("06 00 01 00 03 00 00 05000000 02000000" + "00".repeat(120), 5, 2);
        assertThat(decode(FLOAT64, 1, "0a 02 01 01 1900000000000000 00 01 01").scalar(0)).isEqualTo(Scalar.of(Double.doubleToRawLongBits(2.5)));
        // The symbols are a, ab and b
        assertThat(decode(TEXT, 1, "0b 05 07 03 01 11 01 616262 03 01 01000000 02000000 01000000").scalar(0)).isEqualTo(Scalar.of(Slices.utf8Slice("abbab")));
    }

    @Test
    void testInvalidArrays()
    {
        assertCorrupt(INT8, 1, "01 05 00", "surplus");
        assertCorrupt(INT8, 1, "0b", "fsst cannot hold int8");
        assertCorrupt(INT8, 2, "09 02 01 00000000 02000000 01 08 09", "outside its table of 2");
        assertCorrupt(TEXT, 2, "09 01 02 01 01 ffffffff 01 01 61", "outside its table of 1");
        assertCorrupt(INT8, 3, "07 01 04 01 08", "runs cover 4 rows, not 3");
        assertCorrupt(INT8, 3, "07 02 03 01 04000000 ffffffff 01 08 09", "negative");
        assertCorrupt(TEXT, 2, "01 02 01 01000000 02000000 6162", "do not add up");
        assertCorrupt(INT8, 3, "06 00 01 00 21 00 00", "packed width is 33");
        assertCorrupt(INT8, 3, "06 00 00 00 00 00 00", "scale of zero");
        assertCorrupt(INT8, 3, "06 00 01 01 00 00 01 0300 0a", "exception for row 3");
        assertCorrupt(INT8, 3, "03 01 01 0300000000000000 01 01 05", "2 rows are not null but 1");
        assertCorrupt(INT8, 3, "08 02 00 02 00", "null is stored");
        assertCorrupt(INT8, 1, "0201".repeat(100_000), "cascaded more than");
        assertCorrupt(FLOAT64, 1, "0a 00 00 01 0000000000000000 01 01 01000000 01 0000000000000000", "exception for row 1");
        assertCorrupt(TEXT, 1, "0b 01 05 02 01 01 6261 01 01 00000000", "out of order");
        assertCorrupt(TEXT, 1, "0b 01 04 01 02 6162 01 01 00000000", "more than the 1 bytes");
        assertCorrupt(LIST, 1, "04 01 01 0000000000000000 01 01 05", "null list has elements");
        assertCorrupt(new DataType.MapOf(INT8, INT8, true), 1, "04 00 01 05 00 02 00 01 05", "null key");
        assertCorrupt(new DataType.Struct(List.of(Member.of("a", INT8))), 1, "05 01 01 0000000000000000 01 05", "null struct has a member");
    }

    @Test
    void testFewBytesCannotClaimMuchMemory()
    {
        // 2^26 longs in one list
        assertThatThrownBy(() -> decode(DataType.ListOf.of(INT64), 1, "04 00 80808020 02 00")).isInstanceOf(LimitExceededException.class);
        // A string of 1,000 bytes, to be copied to all but 64 of 2^20 rows
        String validity = "01 07 02 808001 01 01000000 ff3f0000 01 0000000000000000 ffffffffffffffff";
        assertThatThrownBy(() -> decode(TEXT, 1 << 20, "03" + validity + "808040 02 01 01 e807" + "61".repeat(1000))).isInstanceOf(LimitExceededException.class);
    }

    @Test
    void testUnknownEncoding()
    {
        assertThatThrownBy(() -> decode(INT8, 1, "63")).isInstanceOf(UnsupportedFormatException.class).hasMessageContaining("unknown encoding 99");
    }

    private static void assertNumbers(String hex, long... expected)
    {
        assertThat(rows(decode(INT8, expected.length, hex))).isEqualTo(rows(new LongArray(expected, null)));
    }

    private static void assertCorrupt(DataType type, int length, String hex, String message)
    {
        assertThatThrownBy(() -> decode(type, length, hex)).isInstanceOf(CorruptDataException.class).hasMessageContaining(message);
    }

    private static ColumnArray decode(DataType type, int length, String hex)
    {
        return EncodingRegistry.standard().open(type, length, Slices.wrappedBuffer(HexFormat.of().parseHex(hex.replace(" ", "")))).decode(0, length);
    }
}
