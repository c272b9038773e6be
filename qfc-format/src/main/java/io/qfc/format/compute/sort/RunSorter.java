package io.qfc.format.compute.sort;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;

/// Stable sorts of a part of an array of row numbers.
final class RunSorter
{
    private static final int MAX_INSERTION_ROWS = 48;
    private static final int MAX_DIGIT_BITS = 11;

    private final int[] rows;
    private final long[] keys;
    private final int[] spareRows;
    private long[] spareKeys = new long[0];

    RunSorter(int[] rows)
    {
        this.rows = rows;
        this.keys = new long[rows.length];
        this.spareRows = new int[rows.length];
    }

    /// The key at each position, for the caller to fill.
    long[] keys()
    {
        return keys;
    }

    /// Sorts the rows by their keys, and moves the keys along with them.
    void sortByKeys(int from, int to)
    {
        if (to - from <= MAX_INSERTION_ROWS) {
            insertionSort(from, to);
            return;
        }
        long min = keys[from];
        long max = min;
        boolean sorted = true;
        for (int i = from + 1; i < to; i++) {
            sorted &= keys[i - 1] <= keys[i];
            min = Math.min(min, keys[i]);
            max = Math.max(max, keys[i]);
        }
        if (!sorted) {
            radixSort(from, to - from, min, Long.SIZE - Long.numberOfLeadingZeros(max - min));
        }
    }

    private void insertionSort(int from, int to)
    {
        for (int i = from + 1; i < to; i++) {
            long key = keys[i];
            int row = rows[i];
            int position = i;
            for (; position > from && keys[position - 1] > key; position--) {
                keys[position] = keys[position - 1];
                rows[position] = rows[position - 1];
            }
            keys[position] = key;
            rows[position] = row;
        }
    }

    /// A radix sort, least significant digit first. It sorts the keys' distances from `min`, which need only `bits` bits.
    private void radixSort(int from, int count, long min, int bits)
    {
        if (spareKeys.length < count) {
            spareKeys = new long[count];
        }
        int passes = Math.ceilDiv(bits, Math.min(MAX_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(count)));
        int digitBits = Math.ceilDiv(bits, passes);
        int digitMask = (1 << digitBits) - 1;
        int[] starts = new int[digitMask + 2];
        for (int shift = 0; shift < bits; shift += digitBits) {
            Arrays.fill(starts, 0);
            for (int i = from; i < from + count; i++) {
                starts[((int) ((keys[i] - min) >>> shift) & digitMask) + 1]++;
            }
            for (int digit = 0; digit < digitMask; digit++) {
                starts[digit + 1] += starts[digit];
            }
            for (int i = from; i < from + count; i++) {
                int digit = (int) ((keys[i] - min) >>> shift) & digitMask;
                spareKeys[starts[digit]] = keys[i];
                spareRows[starts[digit]] = rows[i];
                starts[digit]++;
            }
            System.arraycopy(spareKeys, 0, keys, from, count);
            System.arraycopy(spareRows, 0, rows, from, count);
        }
    }

    /// A merge sort, which takes one comparison a row if they are already in order.
    void sortByComparison(int from, int to, IntBinaryOperator comparator)
    {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        sortByComparison(from, middle, comparator);
        sortByComparison(middle, to, comparator);
        if (comparator.applyAsInt(rows[middle - 1], rows[middle]) <= 0) {
            return;
        }
        System.arraycopy(rows, from, spareRows, from, middle - from);
        int left = from;
        int right = middle;
        for (int position = from; left < middle; position++) {
            if (right < to && comparator.applyAsInt(rows[right], spareRows[left]) < 0) {
                rows[position] = rows[right];
                right++;
            }
            else {
                rows[position] = spareRows[left];
                left++;
            }
        }
    }
}
