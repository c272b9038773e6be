package io.qfc.format.array;

import org.junit.jupiter.api.Test;

import java.util.Random;
import java.util.stream.IntStream;

import static org.assertj.core.api.Assertions.assertThat;

final class TestSetBits
{
    @Test
    void testKernelAgreesWithItsTwin()
    {
        assertThat(Vectors.AVAILABLE).isTrue();
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            double density = round % 11 / 10.0;
            int length = random.nextInt(700);
            int[] expected = IntStream.range(0, length).filter(_ -> random.nextDouble() < density).toArray();
            long[] words = new long[Bitmaps.wordCount(length)];
            IntStream.of(expected).forEach(index -> Bitmaps.set(words, index));

            int[] scalar = new int[expected.length];
            SetBits.listScalar(words, 0, scalar);
            assertThat(scalar).isEqualTo(expected);
            assertThat(SetBits.of(words)).isEqualTo(expected);
        }
    }
}
