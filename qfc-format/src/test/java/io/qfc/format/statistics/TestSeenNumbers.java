package io.qfc.format.statistics;

import io.qfc.format.array.LongArray;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;

import static org.assertj.core.api.Assertions.assertThat;

final class TestSeenNumbers
{
    /// Around the ends of the range of longs, the numbers wrap.
    @ParameterizedTest
    @ValueSource(longs = {0, -1000, Long.MAX_VALUE - 70, Long.MIN_VALUE})
    void testEveryNumberIsSelectedWhenItFirstOccurs(long origin)
    {
        Random random = new Random(1);
        for (int trial = 0; trial < 50; trial++) {
            SeenNumbers seen = new SeenNumbers();
            Set<Long> selected = new HashSet<>();
            for (int batch = 0; batch < 100; batch++) {
                long low = origin + random.nextInt(200);
                int spread = 1 + random.nextInt(random.nextBoolean() ? 4 : 150);
                long[] numbers = random.longs(random.nextInt(20), 0, spread).map(offset -> low + offset).toArray();
                Arrays.stream(seen.add(new LongArray(numbers, null)).toRows()).forEach(row -> selected.add(numbers[row]));
                assertThat(Arrays.stream(numbers).filter(number -> !selected.contains(number))).isEmpty();
            }
        }
    }

    @Test
    void testRepeatsAreNotSelected()
    {
        SeenNumbers seen = new SeenNumbers();
        assertThat(seen.add(new LongArray(LongStream.range(0, 300).filter(number -> number != 130).toArray(), null)).count()).isEqualTo(299);
        assertThat(seen.add(new LongArray(new long[] {129, 0, 64}, null)).toRows()).isEmpty();
        assertThat(seen.add(new LongArray(new long[] {129, 130, 131, 130}, null)).toRows()).containsExactly(1);
    }
}
