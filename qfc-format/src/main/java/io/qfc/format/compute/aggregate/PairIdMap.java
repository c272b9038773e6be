package io.qfc.format.compute.aggregate;

import java.util.stream.IntStream;

/// Numbers distinct pairs of ids in order of first appearance. A pair is packed into as few bits as
/// its right ids need, so that small pairs are indexed without hashing.
final class PairIdMap
{
    private LongIdMap table = new LongIdMap();
    private int rightBits;

    int size()
    {
        return table.size();
    }

    int left(int pair)
    {
        return (int) (table.key(pair) >>> rightBits);
    }

    int right(int pair)
    {
        return (int) (table.key(pair) & ~(-1L << rightBits));
    }

    /// Adds the pairs that are new, and returns the id of each.
    ///
    /// @param rightCount a number that is greater than every right id
    int[] add(int[] lefts, int[] rights, int rightCount)
    {
        if (rightCount > 1L << rightBits) {
            int[] oldLefts = IntStream.range(0, size()).map(this::left).toArray();
            int[] oldRights = IntStream.range(0, size()).map(this::right).toArray();
            rightBits = Integer.SIZE - Integer.numberOfLeadingZeros(rightCount - 1);
            table = new LongIdMap();
            table.add(pack(oldLefts, oldRights, rightBits));
        }
        return table.add(pack(lefts, rights, rightBits));
    }

    long retainedBytes()
    {
        return table.retainedBytes();
    }

    private static long[] pack(int[] lefts, int[] rights, int rightBits)
    {
        long[] packed = new long[lefts.length];
        for (int row = 0; row < packed.length; row++) {
            packed[row] = ((long) lefts[row] << rightBits) | rights[row];
        }
        return packed;
    }
}
