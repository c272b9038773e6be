package io.qfc.format.expression;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.Vectors;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/// Compares two arrays row by row into a bitmap. The scalar twin serves the rows after the last whole word.
final class ComparisonKernels
{
    private ComparisonKernels() {}

    static long[] compare(SqlComparison comparison, long[] left, long[] right)
    {
        long[] bitmap = new long[Bitmaps.wordCount(left.length)];
        int done = Vectors.AVAILABLE ? Kernel.compare(comparison, left, right, bitmap) : 0;
        compareScalar(comparison, left, right, done, bitmap);
        return bitmap;
    }

    static void compareScalar(SqlComparison comparison, long[] left, long[] right, int from, long[] bitmap)
    {
        for (int row = from; row < left.length; row++) {
            bitmap[row >>> 6] |= (comparison.accepts(Long.compare(left[row], right[row])) ? 1L : 0) << row;
        }
    }

    private static final class Kernel
    {
        private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;

        private Kernel() {}

        /// Compares the rows of whole words, and returns their number.
        static int compare(SqlComparison comparison, long[] left, long[] right, long[] bitmap)
        {
            long takeLess = comparison.accepts(-1) ? -1 : 0;
            long takeEqual = comparison.accepts(0) ? -1 : 0;
            int wholeWords = left.length / Long.SIZE;
            for (int index = 0; index < wholeWords; index++) {
                long word = 0;
                for (int lane = 0; lane < Long.SIZE; lane += LONGS.length()) {
                    LongVector first = LongVector.fromArray(LONGS, left, index * Long.SIZE + lane);
                    LongVector second = LongVector.fromArray(LONGS, right, index * Long.SIZE + lane);
                    word |= ((first.lt(second).toLong() & takeLess) | (first.eq(second).toLong() & takeEqual)) << lane;
                }
                bitmap[index] = word;
            }
            return wholeWords * Long.SIZE;
        }
    }
}
