package io.qfc.format.array;

import org.junit.jupiter.api.Test;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;

import static org.assertj.core.api.Assertions.assertThat;

final class TestLongTotals
{
    @Test
    void testKernelMatchesItsScalarTwin()
    {
        Random random = new Random(1);
        long[] values = random.longs(70).map(value -> random.nextInt(4) == 0 ? (value < 0 ? Long.MIN_VALUE : Long.MAX_VALUE) : value).toArray();
        for (int to = 3; to <= values.length; to++) {
            LongTotals totals = LongTotals.of(values, 3, to);
            assertThat(totals).isEqualTo(LongTotals.NONE.plus(values, 3, to));
            assertThat(totals.sum()).isEqualTo(Arrays.stream(values, 3, to).mapToObj(BigInteger::valueOf).reduce(BigInteger.ZERO, BigInteger::add));
        }
    }

    @Test
    void testIntsTotalAsTheirLongsDo()
    {
        Random random = new Random(1);
        for (int length = 0; length < 70; length++) {
            IntArray ints = new IntArray(random.ints(length).toArray(), null);
            assertThat(LongTotals.of(ints))
                    .extracting(LongTotals::min, LongTotals::max, LongTotals::sum)
                    .containsExactly(
                            Arrays.stream(ints.toLongs()).min().orElse(Long.MAX_VALUE),
                            Arrays.stream(ints.toLongs()).max().orElse(Long.MIN_VALUE),
                            BigInteger.valueOf(Arrays.stream(ints.toLongs()).sum()));
        }
    }
}
