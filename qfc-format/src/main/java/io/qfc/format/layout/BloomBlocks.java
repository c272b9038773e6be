package io.qfc.format.layout;

import io.airlift.slice.Slice;

/// The blocks of a split-block bloom filter over [ValueHash]es. A block is eight `u32` words. A value
/// belongs to one block, and sets one bit in each of its words.
final class BloomBlocks
{
    static final int WORDS = 8;
    static final int BYTES = WORDS * Integer.BYTES;
    static final int MAX_BLOCKS = 1 << 20;

    private static final int BIT_INDEX_BITS = 5;
    /// A bucket's values agree in the top bits of their hashes; multiplying by an odd number spreads them again.
    private static final long BLOCK_MULTIPLIER = 0x9E37_79B9_7F4A_7C15L;

    private BloomBlocks() {}

    static int blockOf(long hash, int blockCount)
    {
        return (int) (((hash * BLOCK_MULTIPLIER >>> Integer.SIZE) * blockCount) >>> Integer.SIZE);
    }

    static void add(Slice blocks, int block, long hash)
    {
        for (int word = 0; word < WORDS; word++) {
            int offset = block * BYTES + word * Integer.BYTES;
            blocks.setInt(offset, blocks.getInt(offset) | bit(hash, word));
        }
    }

    static boolean mayContain(Slice blocks, int block, long hash)
    {
        for (int word = 0; word < WORDS; word++) {
            if ((blocks.getInt(block * BYTES + word * Integer.BYTES) & bit(hash, word)) == 0) {
                return false;
            }
        }
        return true;
    }

    private static int bit(long hash, int word)
    {
        return 1 << (int) (hash >>> (word * BIT_INDEX_BITS) & (Integer.SIZE - 1));
    }
}
