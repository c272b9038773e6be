package io.qfc.format.encoding.packing;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.RowMask;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

import static io.qfc.format.encoding.packing.Lanes.BLOCK_VALUES;
import static org.assertj.core.api.Assertions.assertThat;

/// Run with `-XX:MaxVectorSize=16` or `32` to test narrower vectors than the machine's.
final class TestStripes
{
    private static final int START = 5;
    private static final int REFERENCE = -3;

    @ParameterizedTest
    @EnumSource
    void testVectorKernelsAgreeWithScalarTwin(Lanes lanes)
    {
        Random random = new Random(1);
        for (int width = 1; width <= lanes.maxWidth(); width++) {
            for (int count : new int[] {1, 33, 1023, BLOCK_VALUES}) {
                check(lanes, width, count, random);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void testPackingAgreesWithScalarTwin(Lanes lanes)
    {
        long[] values = new Random(1).longs(START + BLOCK_VALUES).toArray();
        for (int width = 0; width <= lanes.maxWidth(); width++) {
            byte[] expected = new byte[lanes.packedBytes(BLOCK_VALUES, width)];
            lanes.packScalar(values, START, BLOCK_VALUES, REFERENCE, width, expected);
            byte[] actual = new byte[expected.length];
            Arrays.fill(actual, (byte) -1);
            lanes.pack(values, START, BLOCK_VALUES, REFERENCE, width, actual);
            assertThat(actual).as("width %s", width).isEqualTo(expected);
        }
    }

    private static void check(Lanes lanes, int width, int count, Random random)
    {
        long mask = Lanes.mask(width);
        long[] values = random.longs(count).map(value -> value % 5 == 0 ? mask : value & mask).toArray();
        byte[] packed = new byte[lanes.packedBytes(count, width)];
        lanes.pack(values, 0, count, 0, width, packed);
        byte[] source = new byte[START + packed.length];
        System.arraycopy(packed, 0, source, START, packed.length);
        assertThat(IntStream.range(0, count).mapToLong(index -> lanes.get(source, START, width, index)).toArray()).as("width %s", width).isEqualTo(values);

        long min = values[0] >>> 1;
        long span = values[0] - min;
        long[] marks = new long[1 + Bitmaps.wordCount(BLOCK_VALUES)];
        if (lanes == Lanes.INT) {
            int[] target = new int[1 + BLOCK_VALUES];
            IntStripes.unpack(source, START, width, count, REFERENCE, target, 1);
            assertThat(Arrays.copyOfRange(target, 1, 1 + count)).isEqualTo(Arrays.stream(values).mapToInt(value -> (int) value + REFERENCE).toArray());
            IntStripes.markBetween(source, START, width, count, (int) min, (int) span, marks, 1);
        }
        else {
            long[] target = new long[1 + BLOCK_VALUES];
            LongStripes.unpack(source, START, width, count, REFERENCE, target, 1);
            assertThat(Arrays.copyOfRange(target, 1, 1 + count)).isEqualTo(Arrays.stream(values).map(value -> value + REFERENCE).toArray());
            LongStripes.markBetween(source, START, width, count, min, span, marks, 1);
        }
        RowMask expected = RowMask.all(count);
        expected.retainIf(index -> Long.compareUnsigned(values[index], min) >= 0 && Long.compareUnsigned(values[index], values[0]) <= 0);
        assertThat(Bitmaps.slice(marks, Long.SIZE, count)).as("width %s", width).isEqualTo(expected.words());
    }
}
