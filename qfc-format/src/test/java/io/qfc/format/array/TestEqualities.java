package io.qfc.format.array;

import io.airlift.slice.Slices;
import io.qfc.format.schema.DataType;
import org.junit.jupiter.api.Test;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

import static io.qfc.format.schema.DataType.Primitive.FLOAT32;
import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static io.qfc.format.schema.DataType.Primitive.INT8;
import static org.assertj.core.api.Assertions.assertThat;

final class TestEqualities
{
    @Test
    void testEqualValuesHashAlikeAndOthersDoNot()
    {
        Random random = new Random(1);
        for (DataType type : RandomArrays.ORDERED_TYPES) {
            GroupingEquality equality = GroupingEquality.of(type).orElseThrow();
            ColumnArray array = ColumnArrays.concat(Stream.generate(() -> RandomArrays.array(random, type, 10)).limit(10).toList());
            FlatArray flat = array.flatten();
            long[] hashes = ValueHash.of(type, array);
            for (int left = 0; left < flat.length(); left++) {
                for (int right = 0; right < left; right++) {
                    assertThat(hashes[left] == hashes[right]).as("%s: %s and %s", type, flat.scalar(left), flat.scalar(right)).isEqualTo(equality.equal(flat, left, flat, right));
                }
            }
        }
    }

    @Test
    void testFloatOrder()
    {
        ValueOrder order = ValueOrder.of(FLOAT64).orElseThrow();
        assertThat(Stream.of(Double.NEGATIVE_INFINITY, -1.0, -Double.MIN_VALUE, 0.0, Double.MIN_VALUE, Double.POSITIVE_INFINITY, Double.NaN).map(TestEqualities::float64).toList()).isSortedAccordingTo(order::compare);
        assertThat(order.compare(float64(-0.0), float64(0.0))).isZero();
        assertThat(order.compare(float64(Double.NaN), Scalar.of(-1))).isZero();
    }

    @Test
    void testEqualNumbersOfDifferentTypes()
    {
        for (String text : List.of("0", "7", "-7", "7.5", "-0.015625", "9223372036854775808", "-1208925819614629174706176")) {
            BigDecimal number = new BigDecimal(text);
            BigInteger unscaled = number.setScale(10).unscaledValue();
            long expected = ValueHash.of(FLOAT64, float64(number.doubleValue()));
            assertThat(ValueHash.of(FLOAT32, Scalar.of(Float.floatToRawIntBits(number.floatValue())))).as(text).isEqualTo(expected);
            assertThat(ValueHash.of(new DataType.Decimal(38, 10), new Scalar.Wide(unscaled.shiftRight(64).longValue(), unscaled.longValue()))).as(text).isEqualTo(expected);
            if (number.precision() < 10) {
                assertThat(ValueHash.of(new DataType.Decimal(18, 6), Scalar.of(number.setScale(6).unscaledValue().longValueExact()))).as(text).isEqualTo(expected);
            }
        }
        assertThat(ValueHash.of(INT8, Scalar.of(7))).isEqualTo(ValueHash.of(INT64, Scalar.of(7))).isEqualTo(ValueHash.of(FLOAT64, float64(7)));
        assertThat(ValueHash.of(new DataType.Timestamp(3, false), Scalar.of(5000))).isEqualTo(ValueHash.of(new DataType.Timestamp(9, false), new Scalar.Wide(5000, 0)));
    }

    /// Stored blooms, buckets and sketches depend on these. The values are the published ones of SplitMix64 and XXH64.
    @Test
    void testHashesAreFrozen()
    {
        assertThat(ValueHash.of(INT64, Scalar.of(0))).isEqualTo(0xE220_A839_7B1D_CDAFL);
        assertThat(ValueHash.of(DataType.Utf8.UNBOUNDED, Scalar.of(Slices.EMPTY_SLICE))).isEqualTo(0xEF46_DB37_51D8_E999L);
        // One half is 2^60 modulo 2^61 - 1
        assertThat(ValueHash.of(FLOAT64, float64(0.5))).isEqualTo(NumberHash.mix(NumberHash.mix(0b101L << 61 | 1L << 60)));
    }

    private static Scalar float64(double value)
    {
        return Scalar.of(Double.doubleToRawLongBits(value));
    }
}
