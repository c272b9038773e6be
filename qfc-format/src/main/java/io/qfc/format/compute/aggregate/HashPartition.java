package io.qfc.format.compute.aggregate;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ValueHash;
import io.qfc.format.schema.DataType;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// One of `2^bits` disjoint sets of values: those whose hash has `index` in its lowest `bits` bits.
public record HashPartition(int index, int bits)
{
    public static final HashPartition ALL = new HashPartition(0, 0);

    private static final int MAX_BITS = 24;

    public boolean isAll()
    {
        return bits == 0;
    }

    boolean isDivisible()
    {
        return bits < MAX_BITS;
    }

    /// Divides this partition into at most `2^moreBits` smaller ones.
    List<HashPartition> divide(int moreBits)
    {
        int newBits = Math.min(bits + moreBits, MAX_BITS);
        return IntStream.range(0, 1 << (newBits - bits)).mapToObj(part -> new HashPartition(index | (part << bits), newBits)).toList();
    }

    /// The rows whose values, taken together, are in this partition.
    public int[] rows(List<DataType> types, List<? extends ColumnArray> columns)
    {
        long[] hashes = new long[columns.getFirst().length()];
        for (int column = 0; column < columns.size(); column++) {
            long[] values = ValueHash.of(types.get(column), columns.get(column));
            for (int row = 0; row < hashes.length; row++) {
                // The hash is mixed again, because all the rows of one bucket of a bucketed table agree in a part of it
                hashes[row] = Long.rotateLeft((hashes[row] + values[row]) * 0x9E37_79B9_7F4A_7C15L, Integer.SIZE);
            }
        }
        int[] rows = new int[hashes.length];
        int count = 0;
        for (int row = 0; row < hashes.length; row++) {
            rows[count] = row;
            count += (hashes[row] & ~(-1L << bits)) == index ? 1 : 0;
        }
        return Arrays.copyOf(rows, count);
    }
}
