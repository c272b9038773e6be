package io.qfc.format.array;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// Indexes into a table, as they come from a file.
public final class Codes
{
    private Codes() {}

    /// Whether the first `count` codes are all from zero up to `limit`.
    public static boolean areBelow(int[] codes, int count, int limit)
    {
        return Vectors.AVAILABLE ? Kernel.areBelow(codes, count, limit) : areBelowScalar(codes, 0, count, limit);
    }

    /// The scalar twin of the kernel. It goes on at `from`.
    static boolean areBelowScalar(int[] codes, int from, int count, int limit)
    {
        int signs = 0;
        for (int i = from; i < count; i++) {
            signs |= codes[i] | (limit - 1 - codes[i]);
        }
        return signs >= 0;
    }

    /// Taken as unsigned, a negative code is past any limit, so the greatest code decides.
    private static final class Kernel
    {
        private static final VectorSpecies<Integer> SPECIES = IntVector.SPECIES_PREFERRED;

        private Kernel() {}

        static boolean areBelow(int[] codes, int count, int limit)
        {
            IntVector greatest = IntVector.zero(SPECIES);
            int end = SPECIES.loopBound(count);
            for (int i = 0; i < end; i += SPECIES.length()) {
                greatest = greatest.lanewise(VectorOperators.UMAX, IntVector.fromArray(SPECIES, codes, i));
            }
            return (end == 0 || greatest.compare(VectorOperators.ULT, limit).allTrue()) && areBelowScalar(codes, end, count, limit);
        }
    }
}
