package io.qfc.format.compute.aggregate;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;

import java.util.Arrays;
import java.util.Optional;

/// Small loops over arrays of group ids, value ids and row numbers.
final class IdArrays
{
    private static final int MIN_MEAN_RUN_ROWS = 256;
    private static final int MIN_ROWS_PER_BANKED_COUNT = 64;

    private IdArrays() {}

    static int[] repeat(int id, int length)
    {
        int[] ids = new int[length];
        Arrays.fill(ids, id);
        return ids;
    }

    static int[] take(int[] ids, int[] indexes)
    {
        return new IntArray(ids, null).take(indexes).values();
    }

    /// Where each run of equal ids ends, if the runs are long enough that working on each beats working on each row.
    static Optional<int[]> longRunEnds(int[] ids)
    {
        int maxRuns = ids.length / MIN_MEAN_RUN_ROWS;
        int[] ends = new int[maxRuns];
        int end = 0;
        for (int run = 0; run < maxRuns; run++) {
            // Comparing the ids with themselves, one row on, finds the next change at the speed of vector instructions.
            int change = Arrays.mismatch(ids, end, ids.length - 1, ids, end + 1, ids.length);
            end = change < 0 ? ids.length : end + change + 1;
            ends[run] = end;
            if (end == ids.length) {
                return Optional.of(Arrays.copyOf(ends, run + 1));
            }
        }
        return Optional.empty();
    }

    /// Adds one to the count of each id.
    static void count(int[] ids, long[] counts)
    {
        int row = 0;
        if (counts.length <= ids.length / MIN_ROWS_PER_BANKED_COUNT) {
            // An increment has to wait for the last one of the same counter, so four rows in turn use four banks of counters.
            int[] banks = new int[4 * counts.length];
            for (; row + 4 <= ids.length; row += 4) {
                banks[4 * ids[row]]++;
                banks[4 * ids[row + 1] + 1]++;
                banks[4 * ids[row + 2] + 2]++;
                banks[4 * ids[row + 3] + 3]++;
            }
            for (int counter = 0; counter < banks.length; counter++) {
                counts[counter / 4] += banks[counter];
            }
        }
        for (; row < ids.length; row++) {
            counts[ids[row]]++;
        }
    }

    /// Adds each of `counts` to the total of its id.
    static void addCounts(long[] counts, int[] ids, long[] totals)
    {
        for (int i = 0; i < ids.length; i++) {
            totals[ids[i]] += counts[i];
        }
    }

    /// Copies the start of an array that is allocated only when it first has a value other than zero.
    static ColumnArray copyOrZeros(long[] values, int length)
    {
        if (values.length == 0) {
            return ColumnArrays.constant(DataType.Primitive.INT64, Scalar.of(0), length);
        }
        return new LongArray(Arrays.copyOf(values, length), null);
    }

    /// Whether the column is a constant zero, as [#copyOrZeros] makes, so that adding it can be skipped.
    static boolean isZeros(ColumnArray column)
    {
        return column instanceof ConstantArray constant && Scalar.of(0).equals(constant.value().scalar(0));
    }

    static void removeNullRows(ColumnArray array, RowMask rows)
    {
        if (array instanceof FlatArray flat) {
            rows.retain(flat.validity());
        }
        else if (array instanceof DictionaryArray coded && coded.dictionary().validity() instanceof long[] validity) {
            rows.retain(Bitmaps.take(validity, coded.codes()));
        }
        else if (array.mayHaveNulls()) {
            rows.clear();
        }
    }
}
