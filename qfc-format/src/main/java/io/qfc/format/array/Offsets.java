package io.qfc.format.array;

/// Operations on the `n + 1` ascending offsets that delimit `n` strings or lists.
final class Offsets
{
    private Offsets() {}

    /// The offsets, from zero, that the given rows have when laid end to end.
    static int[] take(int[] offsets, int[] rows)
    {
        int[] taken = new int[rows.length + 1];
        for (int i = 0; i < rows.length; i++) {
            taken[i + 1] = Math.addExact(taken[i], offsets[rows[i] + 1] - offsets[rows[i]]);
        }
        return taken;
    }

    /// Copies the offsets of `count` rows so that they continue from `target[targetRow]`.
    static void append(int[] source, int sourceRow, int count, int[] target, int targetRow)
    {
        int shift = target[targetRow] - source[sourceRow];
        for (int i = 1; i <= count; i++) {
            target[targetRow + i] = source[sourceRow + i] + shift;
        }
    }
}
