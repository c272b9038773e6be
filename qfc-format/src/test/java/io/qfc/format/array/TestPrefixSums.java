package io.qfc.format.array;

import org.junit.jupiter.api.Test;

import java.util.Random;

import static org.assertj.core.api.Assertions.assertThat;

final class TestPrefixSums
{
    @Test
    void testSizesBecomeOffsets()
    {
        int[] values = {3, 0, 4, 1};
        PrefixSums.replace(values, 10);
        assertThat(values).containsExactly(10, 13, 13, 17);
    }

    @Test
    void testKernelMatchesItsScalarTwin()
    {
        Random random = new Random(1);
        for (int length = 0; length < 70; length++) {
            int[] actual = random.ints(length).toArray();
            int[] expected = actual.clone();
            int first = random.nextInt();
            PrefixSums.replace(actual, first);
            PrefixSums.replaceScalar(expected, 0, first);
            assertThat(actual).isEqualTo(expected);
        }
    }
}
