package io.qfc.format.array;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.Random;

import static org.assertj.core.api.Assertions.assertThat;

final class TestCodes
{
    private static final int LIMIT = 5;

    @ParameterizedTest
    @ValueSource(ints = {Integer.MIN_VALUE, -1, LIMIT, Integer.MAX_VALUE})
    void testStrayCodeIsFoundAnywhere(int stray)
    {
        int[] valid = new Random(1).ints(40, 0, LIMIT).toArray();
        for (int position = 0; position < valid.length; position++) {
            int[] codes = valid.clone();
            codes[position] = stray;
            for (int count = 0; count <= codes.length; count++) {
                assertThat(Codes.areBelow(codes, count, LIMIT)).isEqualTo(count <= position);
                assertThat(Codes.areBelowScalar(codes, 0, count, LIMIT)).isEqualTo(count <= position);
            }
        }
    }
}
