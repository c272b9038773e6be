package io.qfc.format.array;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/// Lists the set bits of a bitmap.
final class SetBits
{
    private SetBits() {}

    /// The indexes of the set bits, ascending.
    static int[] of(long[] words)
    {
        int[] indexes = new int[Bitmaps.count(words)];
        // The kernel takes the same time however few bits are set.
        boolean dense = indexes.length > 8 * words.length;
        int done = Vectors.AVAILABLE && dense ? Kernel.list(words, indexes) : 0;
        listScalar(words, done, indexes);
        return indexes;
    }

    /// The scalar twin of the kernel. It lists the bits from the word `firstWord` on, and fills `indexes` from its end.
    static void listScalar(long[] words, int firstWord, int[] indexes)
    {
        int count = indexes.length;
        for (int index = firstWord; index < words.length; index++) {
            count -= Long.bitCount(words[index]);
        }
        for (int index = firstWord; index < words.length; index++) {
            for (long word = words[index]; word != 0; word &= word - 1) {
                indexes[count] = index * Long.SIZE + Long.numberOfTrailingZeros(word);
                count++;
            }
        }
    }

    /// Writes eight indexes for every byte, of which the next byte's overwrite those that do not count.
    private static final class Kernel
    {
        private static final VectorSpecies<Integer> SPECIES = IntVector.SPECIES_256;
        private static final boolean SUPPORTED = IntVector.SPECIES_PREFERRED.length() >= SPECIES.length();
        /// For each byte, eight slots that start with the positions of its set bits.
        private static final int[] POSITIONS = IntStream.range(0, 1 << Byte.SIZE)
                .flatMap(bits -> Arrays.stream(Arrays.copyOf(BitSet.valueOf(new long[] {bits}).stream().toArray(), Byte.SIZE)))
                .toArray();

        private Kernel() {}

        /// Returns the number of words that it has listed. It leaves those for which too little room is left.
        static int list(long[] words, int[] indexes)
        {
            int count = 0;
            int index = 0;
            for (; SUPPORTED && index < words.length && count + Long.SIZE <= indexes.length; index++) {
                long word = words[index];
                for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
                    int bits = (int) (word >>> shift) & 0xFF;
                    IntVector.fromArray(SPECIES, POSITIONS, bits * Byte.SIZE).add(index * Long.SIZE + shift).intoArray(indexes, count);
                    count += Integer.bitCount(bits);
                }
            }
            return index;
        }
    }
}
