package io.qfc.format.expression;

import io.qfc.format.array.Vectors;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorSpecies;

import java.util.Arrays;

/// Finds a byte string in another. A vector of positions at a time is tested for the needle's
/// first, middle and last bytes, and only positions that have all three are compared in full.
final class ByteSearch
{
    private ByteSearch() {}

    /// The first position of `needle`, which is not empty, wholly within `[from, to)`; or -1.
    static int indexOf(byte[] data, int from, int to, byte[] needle)
    {
        return Vectors.AVAILABLE ? Kernel.indexOf(data, from, to, needle) : indexOfScalar(data, from, to, needle);
    }

    static int indexOfScalar(byte[] data, int from, int to, byte[] needle)
    {
        for (int position = from; position <= to - needle.length; position++) {
            if (data[position] == needle[0] && isAt(data, position, to, needle)) {
                return position;
            }
        }
        return -1;
    }

    static boolean isAt(byte[] data, int position, int to, byte[] needle)
    {
        return needle.length <= to - position && Arrays.equals(data, position, position + needle.length, needle, 0, needle.length);
    }

    private static final class Kernel
    {
        private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED.length() <= Long.SIZE ? ByteVector.SPECIES_PREFERRED : ByteVector.SPECIES_512;

        private Kernel() {}

        static int indexOf(byte[] data, int from, int to, byte[] needle)
        {
            int last = needle.length - 1;
            int middle = last / 2;
            int position = from;
            // Vectors may look past `to`, as long as they stay in the array
            int vectorEnd = Math.min(to - last, data.length - last - BYTES.length() + 1);
            for (; position < vectorEnd; position += BYTES.length()) {
                long candidates = ByteVector.fromArray(BYTES, data, position).eq(needle[0])
                        .and(ByteVector.fromArray(BYTES, data, position + middle).eq(needle[middle]))
                        .and(ByteVector.fromArray(BYTES, data, position + last).eq(needle[last]))
                        .toLong();
                for (; candidates != 0; candidates &= candidates - 1) {
                    int candidate = position + Long.numberOfTrailingZeros(candidates);
                    if (isAt(data, candidate, to, needle)) {
                        return candidate;
                    }
                }
            }
            return indexOfScalar(data, position, to, needle);
        }
    }
}
