package io.qfc.metastore.definition;

import com.google.common.math.LongMath;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import org.junit.jupiter.api.Test;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

import static io.airlift.slice.Slices.utf8Slice;
import static org.assertj.core.api.Assertions.assertThat;

/// Files with different partition values are taken to share no value, so a value must have one partition before and after its type is widened.
final class TestWidenedPartitions
{
    private static final List<Integer> ARGUMENTS = List.of(1, 3, 7, 100, 128, 1000, Integer.MAX_VALUE);

    @Test
    void testIntegers()
    {
        List<DataType> types = List.of(DataType.Primitive.INT8, DataType.Primitive.INT16, DataType.Primitive.INT32, DataType.Primitive.INT64);
        for (int from = 0; from < types.size(); from++) {
            long least = -1L << ((Byte.SIZE << from) - 1);
            for (DataType to : types.subList(from, types.size())) {
                assertSamePartitions(types.get(from), to, numbers(least, least + 1, least + 27, -1, 0, 1, ~least));
            }
        }
    }

    @Test
    void testDecimals()
    {
        for (int precision : List.of(3, 9, 18)) {
            long greatest = LongMath.pow(10, precision) - 1;
            for (int wider : List.of(precision + 1, 19, 38)) {
                assertSamePartitions(new DataType.Decimal(precision, 1), new DataType.Decimal(wider, 1), numbers(-greatest, -greatest + 49, -1, 0, 1, greatest));
            }
        }
        BigInteger least = BigInteger.ONE.subtract(BigInteger.TEN.pow(20));
        assertSamePartitions(new DataType.Decimal(20, 0), new DataType.Decimal(38, 0), List.of(new Scalar.Wide(least.shiftRight(Long.SIZE).longValue(), least.longValue())));
    }

    @Test
    void testFloats()
    {
        List<Scalar> values = Stream.of(Float.NEGATIVE_INFINITY, -Float.MAX_VALUE, -0.0f, 0.0f, Float.MIN_VALUE, 0.1f, 16_777_216f, Float.POSITIVE_INFINITY, Float.NaN)
                .<Scalar>map(value -> Scalar.of(Float.floatToRawIntBits(value)))
                .toList();
        assertSamePartitions(DataType.Primitive.FLOAT32, DataType.Primitive.FLOAT64, values);
    }

    @Test
    void testTimes()
    {
        List<Scalar> instants = numbers(Long.MIN_VALUE, -1, 0, 4097, Long.MAX_VALUE);
        for (int precision : List.of(6, 12)) {
            assertSamePartitions(new DataType.Timestamp(3, false), new DataType.Timestamp(precision, false), instants);
            assertSamePartitions(new DataType.Timestamp(3, true), new DataType.Timestamp(precision, true), instants);
        }
        assertSamePartitions(new DataType.Time(0, false), new DataType.Time(12, false), numbers(0, 86_399_000_000_000_000L));
        assertSamePartitions(new DataType.Time(0, true), new DataType.Time(9, true), numbers(0, 60, 86_399_000_000_000L << 11));
    }

    @Test
    void testText()
    {
        List<Scalar> values = Stream.of("", "a", "abcd", "é😀€x").<Scalar>map(text -> Scalar.of(utf8Slice(text))).toList();
        assertSamePartitions(new DataType.Utf8(OptionalInt.of(4)), DataType.Utf8.UNBOUNDED, values);
    }

    private static List<Scalar> numbers(long... values)
    {
        return Arrays.stream(values).<Scalar>mapToObj(Scalar::of).toList();
    }

    private static void assertSamePartitions(DataType from, DataType to, List<Scalar> values)
    {
        assertThat(Widening.isAllowed(from, to)).isTrue();
        for (PartitionField field : fieldsOf(from)) {
            for (Scalar value : values) {
                Scalar recorded = partition(field, from, value);
                Scalar expected = partition(field, to, Widening.widen(from, to, value));
                assertThat(recorded == null ? null : PartitionValues.widen(field, from, to, recorded)).as("%s of %s, from %s to %s", field, value, from, to).isEqualTo(expected);
            }
        }
    }

    private static List<PartitionField> fieldsOf(DataType type)
    {
        return Arrays.stream(PartitionField.Transform.values())
                .filter(transform -> PartitionValues.supports(transform, type))
                .flatMap(transform -> (transform.takesArgument() ? ARGUMENTS : List.of(0)).stream().map(argument -> new PartitionField(1, transform, argument)))
                .toList();
    }

    private static Scalar partition(PartitionField field, DataType type, Scalar value)
    {
        return PartitionValues.of(field, type, ColumnArrays.of(type.physicalType(), List.of(value))).scalar(0);
    }
}
