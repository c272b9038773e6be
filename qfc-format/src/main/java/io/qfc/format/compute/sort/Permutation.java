package io.qfc.format.compute.sort;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntBinaryOperator;
import java.util.function.IntToLongFunction;

/// Row numbers that are being sorted. They start as one run of ties; each pass sorts the runs
/// that are left, stably, and splits them. Once no ties remain, further passes cost nothing.
final class Permutation
{
    /// The most memory that a row takes here.
    static final int BYTES_PER_ROW = 2 * Integer.BYTES + 2 * Long.BYTES;

    private final int[] rows;
    /// Bit `i` is set if position `i` is tied with the one before it.
    private final BitSet tied;
    private final RunSorter sorter;

    @FunctionalInterface
    interface RunKeys
    {
        /// Signed keys for the rows at positions `from` up to `to`. They need only be comparable with each other.
        IntToLongFunction of(int from, int to);
    }

    Permutation(int rowCount)
    {
        rows = new int[rowCount];
        Arrays.setAll(rows, row -> row);
        tied = new BitSet(rowCount);
        tied.set(Math.min(1, rowCount), rowCount);
        sorter = new RunSorter(rows);
    }

    int[] rows()
    {
        return rows;
    }

    boolean hasTies()
    {
        return !tied.isEmpty();
    }

    /// For each row, the number of distinct values before its own.
    int[] ranks()
    {
        int[] ranks = new int[rows.length];
        for (int i = 1; i < rows.length; i++) {
            ranks[rows[i]] = ranks[rows[i - 1]] + (tied.get(i) ? 0 : 1);
        }
        return ranks;
    }

    void refineByKey(IntToLongFunction key)
    {
        refine((_, _) -> key, false);
    }

    void refine(RunKeys runKeys, boolean reversed)
    {
        long[] keys = sorter.keys();
        long flip = reversed ? -1 : 0;
        int to;
        for (int second = tied.nextSetBit(0); second >= 0; second = tied.nextSetBit(to)) {
            int from = second - 1;
            to = tied.nextClearBit(second);
            IntToLongFunction key = runKeys.of(from, to);
            for (int i = from; i < to; i++) {
                keys[i] = key.applyAsLong(rows[i]) ^ flip;
            }
            sorter.sortByKeys(from, to);
            for (int i = second; i < to; i++) {
                if (keys[i] != keys[i - 1]) {
                    tied.clear(i);
                }
            }
        }
    }

    void refineByComparison(IntBinaryOperator comparator)
    {
        int to;
        for (int second = tied.nextSetBit(0); second >= 0; second = tied.nextSetBit(to)) {
            to = tied.nextClearBit(second);
            sorter.sortByComparison(second - 1, to, comparator);
            for (int i = second; i < to; i++) {
                if (comparator.applyAsInt(rows[i - 1], rows[i]) != 0) {
                    tied.clear(i);
                }
            }
        }
    }
}
