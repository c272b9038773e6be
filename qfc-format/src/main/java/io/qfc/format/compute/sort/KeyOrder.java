package io.qfc.format.compute.sort;

import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.BinaryOrder;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.array.WideArray;
import io.qfc.format.array.WideOrder;

import java.util.Arrays;

/// The order of one key's values, and the passes that sort an array of them.
record KeyOrder(SortKey key, ValueComparator values)
{
    /// Byte strings are radix-sorted on up to this many eight-byte words, each taken after the prefix that the tied rows share.
    /// Rows that are still tied after that are sorted by comparing their whole values.
    private static final int PREFIX_PASSES = 3;

    int compare(ColumnArray left, int leftRow, ColumnArray right, int rightRow)
    {
        return key.ascending()
                ? values.compare(left, leftRow, right, rightRow, key.nullsFirst())
                : values.compare(right, rightRow, left, leftRow, !key.nullsFirst());
    }

    /// Breaks the ties that remain in `rows` by the rows' values in `array`.
    void refine(Permutation rows, ColumnArray array)
    {
        switch (array) {
            case ConstantArray _ -> {}
            case DictionaryArray coded when coded.dictionary().length() <= coded.length() -> {
                Permutation entries = new Permutation(coded.dictionary().length());
                refineFlat(entries, coded.dictionary());
                int[] ranks = entries.ranks();
                int[] codes = coded.codes();
                rows.refineByKey(row -> ranks[codes[row]]);
            }
            case DictionaryArray _, FlatArray _ -> refineFlat(rows, array.flatten());
        }
    }

    private void refineFlat(Permutation rows, FlatArray array)
    {
        if (array.mayHaveNulls()) {
            rows.refineByKey(row -> array.isNull(row) == key.nullsFirst() ? 0 : 1);
        }
        switch (ValueOrder.of(key.type()).orElse(null)) {
            case NarrowOrder order -> {
                IntegerArray integers = (IntegerArray) array;
                refineValues(rows, array, (_, _) -> row -> ValueComparator.narrowKey(order, integers.get(row), key.nullsFirst()));
            }
            case WideOrder order -> {
                WideArray wide = (WideArray) array;
                refineValues(rows, array, (_, _) -> row -> order.highKey(wide.high(row), wide.low(row)));
                refineValues(rows, array, (_, _) -> row -> order.lowKey(wide.low(row)) ^ Long.MIN_VALUE);
            }
            case BinaryOrder order -> {
                BinaryArray strings = (BinaryArray) array;
                int padding = order == BinaryOrder.SPACE_PADDED ? ' ' : 0;
                for (int pass = 0; pass < PREFIX_PASSES; pass++) {
                    refineValues(rows, array, (from, to) -> {
                        int shared = sharedPrefix(strings, rows.rows(), from, to);
                        return row -> word(strings, row, shared, padding) ^ Long.MIN_VALUE;
                    });
                }
                rows.refineByComparison((left, right) -> compare(array, left, array, right));
            }
            case null -> rows.refineByComparison((left, right) -> compare(array, left, array, right));
        }
    }

    /// Tied rows are by now all null or all present, and nulls stay tied.
    private void refineValues(Permutation rows, FlatArray array, Permutation.RunKeys ascendingKeys)
    {
        rows.refine((from, to) -> array.isNull(rows.rows()[from]) ? _ -> 0 : ascendingKeys.of(from, to), !key.ascending());
    }

    private static int sharedPrefix(BinaryArray strings, int[] rows, int from, int to)
    {
        byte[] data = strings.data();
        int first = strings.offsets()[rows[from]];
        int shared = strings.valueLength(rows[from]);
        for (int i = from + 1; i < to && shared > 0; i++) {
            int start = strings.offsets()[rows[i]];
            int mismatch = Arrays.mismatch(data, first, first + shared, data, start, start + Math.min(shared, strings.valueLength(rows[i])));
            shared = mismatch < 0 ? shared : mismatch;
        }
        return shared;
    }

    /// Eight bytes of a value from `offset` on, the first being the most significant.
    private static long word(BinaryArray strings, int row, int offset, int padding)
    {
        int start = strings.offsets()[row] + offset;
        int length = strings.offsets()[row + 1] - start;
        long word = 0;
        for (int i = 0; i < Long.BYTES; i++) {
            word = word << Byte.SIZE | (i < length ? Byte.toUnsignedInt(strings.data()[start + i]) : padding);
        }
        return word;
    }
}
