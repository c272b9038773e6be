package io.qfc.format.compute.aggregate;

import java.util.Arrays;
import java.util.stream.IntStream;

import static io.airlift.slice.SizeOf.sizeOf;

/// Numbers distinct pairs of ids in order of first appearance. A pair is packed into as few bits as
/// its right ids need, so that small pairs are indexed without hashing.
final class PairIdMap
{
    private static final int MAX_SMALL_PAIRS = 1 << 14;

    private LongIdMap table = new LongIdMap();
    /// While packed pairs are small, the id plus one of each that is known, and otherwise zero.
    private int[] smallPairIds = {};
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
    /// @param leftCount a number that is greater than every left id
    /// @param rightCount the same for the right ids
    int[] add(int[] lefts, int leftCount, int[] rights, int rightCount)
    {
        if (rightCount > 1L << rightBits) {
            int[] oldLefts = IntStream.range(0, size()).map(this::left).toArray();
            int[] oldRights = IntStream.range(0, size()).map(this::right).toArray();
            rightBits = Integer.SIZE - Integer.numberOfLeadingZeros(rightCount - 1);
            table = new LongIdMap();
            table.add(pack(oldLefts, oldRights, rightBits));
            smallPairIds = new int[0];
        }
        long packedLimit = (long) leftCount << rightBits;
        return packedLimit <= MAX_SMALL_PAIRS ? addSmall(lefts, rights, (int) packedLimit) : table.add(pack(lefts, rights, rightBits));
    }

    /// Most batches bring no new pair, and then take one pass.
    private int[] addSmall(int[] lefts, int[] rights, int packedLimit)
    {
        if (smallPairIds.length < packedLimit) {
            smallPairIds = Arrays.copyOf(smallPairIds, Math.min(2 * packedLimit, MAX_SMALL_PAIRS));
        }
        int[] known = smallPairIds;
        int[] ids = new int[lefts.length];
        for (int row = 0; row < ids.length; row++) {
            int packed = (lefts[row] << rightBits) | rights[row];
            if (known[packed] == 0) {
                known[packed] = table.add(new long[] {packed})[0] + 1;
            }
            ids[row] = known[packed] - 1;
        }
        return ids;
    }

    long retainedBytes()
    {
        return table.retainedBytes() + sizeOf(smallPairIds);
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
