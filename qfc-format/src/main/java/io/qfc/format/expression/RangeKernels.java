package io.qfc.format.expression;

import io.qfc.format.array.Vectors;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// Sets the bit of each value that lies in a closed range. One unsigned comparison of the distance
/// from the low end tests both ends. The scalar twins serve the rows after the last whole word.
final class RangeKernels
{
    private RangeKernels() {}

    static void markBetween(long[] values, int count, long low, long high, long[] bitmap)
    {
        int done = Vectors.AVAILABLE ? Kernel.markBetween(values, count, low, high, bitmap) : 0;
        markBetweenScalar(values, done, count, low, high, bitmap);
    }

    static void markBetween(int[] values, int count, int low, int high, long[] bitmap)
    {
        int done = Vectors.AVAILABLE ? Kernel.markBetween(values, count, low, high, bitmap) : 0;
        markBetweenScalar(values, done, count, low, high, bitmap);
    }

    static void markBetweenScalar(long[] values, int from, int to, long low, long high, long[] bitmap)
    {
        for (int row = from; row < to; row++) {
            bitmap[row >>> 6] |= (values[row] >= low && values[row] <= high ? 1L : 0) << row;
        }
    }

    static void markBetweenScalar(int[] values, int from, int to, int low, int high, long[] bitmap)
    {
        for (int row = from; row < to; row++) {
            bitmap[row >>> 6] |= (values[row] >= low && values[row] <= high ? 1L : 0) << row;
        }
    }

    private static final class Kernel
    {
        private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
        private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;

        private Kernel() {}

        /// Marks the rows of whole words, and returns their number.
        static int markBetween(long[] values, int count, long low, long high, long[] bitmap)
        {
            int wholeWords = count / Long.SIZE;
            for (int index = 0; index < wholeWords; index++) {
                long word = 0;
                for (int lane = 0; lane < Long.SIZE; lane += LONGS.length()) {
                    word |= LongVector.fromArray(LONGS, values, index * Long.SIZE + lane).sub(low).compare(VectorOperators.ULE, high - low).toLong() << lane;
                }
                bitmap[index] |= word;
            }
            return wholeWords * Long.SIZE;
        }

        /// Marks the rows of whole words, and returns their number.
        static int markBetween(int[] values, int count, int low, int high, long[] bitmap)
        {
            int wholeWords = count / Long.SIZE;
            for (int index = 0; index < wholeWords; index++) {
                long word = 0;
                for (int lane = 0; lane < Long.SIZE; lane += INTS.length()) {
                    word |= IntVector.fromArray(INTS, values, index * Long.SIZE + lane).sub(low).compare(VectorOperators.ULE, high - low).toLong() << lane;
                }
                bitmap[index] |= word;
            }
            return wholeWords * Long.SIZE;
        }
    }
}
