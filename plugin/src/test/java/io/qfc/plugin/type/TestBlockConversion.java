package io.qfc.plugin.type;

import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.Scalar;
import io.trino.spi.block.ArrayBlockBuilder;
import io.trino.spi.block.Block;
import io.trino.spi.block.DictionaryBlock;
import io.trino.spi.block.LongArrayBlock;
import io.trino.spi.block.RunLengthEncodedBlock;
import io.trino.spi.block.VariableWidthBlock;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.BooleanType;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.DoubleType;
import io.trino.spi.type.Int128;
import io.trino.spi.type.LongTimeWithTimeZone;
import io.trino.spi.type.LongTimestamp;
import io.trino.spi.type.TimeWithTimeZoneType;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.Type;
import io.trino.spi.type.UuidType;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.UUID;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.RealType.REAL;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trino.type.InternalTypeManager.TESTING_TYPE_MANAGER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestBlockConversion
{
    @Test
    void testTypesComeBackExactly()
    {
        TypeMapping mapping = new TypeMapping(TESTING_TYPE_MANAGER);
        for (String name : List.of(
                "boolean",
                "tinyint",
                "decimal(38,3)",
                "char(7)",
                "varchar(0)",
                "varchar",
                "json",
                "number",
                "variant",
                "uuid",
                "ipaddress",
                "time(12) with time zone",
                "timestamp(0)",
                "interval day to second",
                "interval year to month",
                "HyperLogLog",
                "P4HyperLogLog",
                "SetDigest",
                "tdigest",
                "qdigest(real)",
                "array(map(date, row(\"A b\" real, c row(double, varbinary))))")) {
            Type type = TESTING_TYPE_MANAGER.fromSqlType(name);
            assertThat(mapping.toTrinoType(TypeMapping.toFieldType(type))).isEqualTo(type);
        }
        assertThatThrownBy(() -> TypeMapping.toFieldType(TESTING_TYPE_MANAGER.fromSqlType("array(color)"))).hasMessageStartingWith("Unsupported type color");
    }

    @Test
    void testBuffersAreShared()
    {
        long[] values = {1, 2, 3};
        LongArrayBlock block = (LongArrayBlock) new BlockConverter(BIGINT).toBlock(new LongArray(values, null));
        assertThat(block.getRawValues()).isSameAs(values);
        assertThat(((LongArray) BlockArrays.toArray(block)).values()).isSameAs(values);
    }

    @Test
    void testDictionaryKeepsItsIdentity()
    {
        BlockConverter converter = new BlockConverter(BIGINT);
        LongArray dictionary = new LongArray(new long[] {7, 8}, null);
        DictionaryBlock first = (DictionaryBlock) converter.toBlock(new DictionaryArray(new int[] {0, 1, 1}, dictionary));
        DictionaryBlock second = (DictionaryBlock) converter.toBlock(new DictionaryArray(new int[] {1, 0}, dictionary));
        DictionaryBlock other = (DictionaryBlock) converter.toBlock(new DictionaryArray(new int[] {1, 0}, new LongArray(new long[] {5, 6}, null)));
        assertThat(second.getDictionary()).isSameAs(first.getDictionary());
        assertThat(BIGINT.getLong(other, 0)).isEqualTo(6);
        assertThat(BlockArrays.toArray(first)).isInstanceOf(DictionaryArray.class);
        assertThat(converter.toBlock(new ConstantArray(dictionary.slice(0, 1), 5))).isInstanceOf(RunLengthEncodedBlock.class);
    }

    @Test
    void testRegionsOfNestedBlocks()
    {
        ArrayType type = new ArrayType(VARCHAR);
        ArrayBlockBuilder builder = type.createBlockBuilder(null, 200);
        for (int row = 0; row < 200; row++) {
            String text = "value " + row;
            if (row % 3 == 0) {
                builder.appendNull();
            }
            else {
                builder.buildEntry(elements -> VARCHAR.writeString(elements.appendNull(), text));
            }
        }
        Block whole = builder.build();
        for (Block block : List.of(whole.getRegion(61, 70), whole.getPositions(new int[] {199, 3, 199, 4}, 0, 4), whole.getRegion(200, 0))) {
            Block converted = new BlockConverter(type).toBlock(BlockArrays.toArray(block));
            assertThat(converted.getPositionCount()).isEqualTo(block.getPositionCount());
            for (int row = 0; row < block.getPositionCount(); row++) {
                assertThat(type.getObjectValue(converted, row)).isEqualTo(type.getObjectValue(block, row));
            }
        }
    }

    @Test
    void testNullRowsAreEmptied()
    {
        BinaryArray array = new BinaryArray("abbccc".getBytes(UTF_8), new int[] {0, 1, 3, 6}, new long[] {0b101});
        VariableWidthBlock block = (VariableWidthBlock) new BlockConverter(VARCHAR).toBlock(array);
        assertThat(block.getSliceLength(1)).isZero();
        assertThat(block.getSlice(2)).isEqualTo(utf8Slice("ccc"));
    }

    @Test
    void testScalars()
    {
        assertScalar(REAL, (long) Float.floatToRawIntBits(-1.5f), Scalar.of(Float.floatToRawIntBits(-1.5f)));
        assertScalar(BooleanType.BOOLEAN, true, Scalar.of(1));
        assertScalar(DoubleType.DOUBLE, -0.0, Scalar.of(Long.MIN_VALUE));
        assertScalar(VARCHAR, utf8Slice("é"), Scalar.of(utf8Slice("é")));
        assertScalar(DecimalType.createDecimalType(30), Int128.valueOf(-2), new Scalar.Wide(-1, -2));
        assertScalar(TimestampType.TIMESTAMP_PICOS, new LongTimestamp(-5, 6), new Scalar.Wide(-5, 6));
        assertScalar(TimeWithTimeZoneType.TIME_TZ_PICOS, new LongTimeWithTimeZone(5, -60), new Scalar.Wide(5, -60));
        assertScalar(UuidType.UUID, UuidType.javaUuidToTrinoUuid(new UUID(1, 2)), new Scalar.Wide(1L << 56, 2L << 56));
    }

    private static void assertScalar(Type type, Object value, Scalar scalar)
    {
        assertThat(Scalars.toScalar(type, value)).isEqualTo(scalar);
        assertThat(Scalars.toNative(type, scalar)).isEqualTo(value);
    }
}
