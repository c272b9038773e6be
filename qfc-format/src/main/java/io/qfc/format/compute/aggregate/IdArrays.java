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

/// Small loops over arrays of group ids, value ids and row numbers.
final class IdArrays
{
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

    /// Adds one to the count of each id.
    static void count(int[] ids, long[] counts)
    {
        for (int id : ids) {
            counts[id]++;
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
