package io.qfc.format.compute.aggregate;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.RowMask;

import java.util.Arrays;

/// Kernels on arrays of ids and rows.
final class Ids
{
    private Ids() {}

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

    /// The rows that are not null.
    static RowMask present(ColumnArray array)
    {
        RowMask mask = RowMask.all(array.length());
        if (array instanceof FlatArray flat) {
            mask.retain(flat.validity());
        }
        else if (array instanceof DictionaryArray coded && coded.dictionary().validity() instanceof long[] validity) {
            mask.retain(Bitmaps.take(validity, coded.codes()));
        }
        else if (array.mayHaveNulls()) {
            mask.clear();
        }
        return mask;
    }
}
