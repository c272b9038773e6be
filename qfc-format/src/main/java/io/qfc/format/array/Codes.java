package io.qfc.format.array;

/// Indexes into a table, as they come from a file.
public final class Codes
{
    private Codes() {}

    /// Whether the first `count` codes are all from zero up to `limit`. With no branch, the JIT vectorises the loop.
    public static boolean areBelow(int[] codes, int count, int limit)
    {
        int signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= codes[i] | (limit - 1 - codes[i]);
        }
        return signs >= 0;
    }
}
