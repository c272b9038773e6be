package io.qfc.format.array;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/// Running totals, which turn sizes into offsets and the ends of runs into codes. They wrap on overflow.
public final class PrefixSums
{
    private PrefixSums() {}

    /// Replaces each value by `first` plus the values before it.
    public static void replace(int[] values, int first)
    {
        if (Vectors.AVAILABLE) {
            Kernel.replace(values, first);
        }
        else {
            replaceScalar(values, 0, first);
        }
    }

    /// The scalar twin of the kernel. It goes on at `from`, where the total is `first`.
    static void replaceScalar(int[] values, int from, int first)
    {
        int total = first;
        for (int i = from; i < values.length; i++) {
            int value = values[i];
            values[i] = total;
            total += value;
        }
    }

    /// Each lane adds the lane 1, 2, 4 and 8 places before it, so only one addition waits for the previous vector.
    private static final class Kernel
    {
        private static final VectorSpecies<Integer> SPECIES = IntVector.SPECIES_PREFERRED.length() <= 16 ? IntVector.SPECIES_PREFERRED : IntVector.SPECIES_512;
        private static final VectorShuffle<Integer> LAST_LANE = VectorShuffle.fromOp(SPECIES, _ -> SPECIES.length() - 1);
        private static final Step ONE = Step.of(1);
        private static final Step TWO = Step.of(2);
        private static final Step FOUR = Step.of(4);
        private static final Step EIGHT = Step.of(8);

        private Kernel() {}

        static void replace(int[] values, int first)
        {
            IntVector total = IntVector.broadcast(SPECIES, first);
            int end = SPECIES.loopBound(values.length);
            for (int i = 0; i < end; i += SPECIES.length()) {
                IntVector next = IntVector.fromArray(SPECIES, values, i);
                IntVector sums = EIGHT.apply(FOUR.apply(TWO.apply(ONE.apply(next))));
                total.add(sums).sub(next).intoArray(values, i);
                total = total.add(sums.rearrange(LAST_LANE));
            }
            replaceScalar(values, end, total.lane(0));
        }

        private record Step(int distance, VectorShuffle<Integer> earlier, VectorMask<Integer> hasEarlier)
        {
            static Step of(int distance)
            {
                return new Step(distance, VectorShuffle.iota(SPECIES, -distance, 1, true), VectorMask.fromLong(SPECIES, -1L << distance));
            }

            IntVector apply(IntVector sums)
            {
                return distance < SPECIES.length() ? sums.add(sums.rearrange(earlier), hasEarlier) : sums;
            }
        }
    }
}
