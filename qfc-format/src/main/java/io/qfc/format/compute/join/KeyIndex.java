package io.qfc.format.compute.join;

import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.List;

/// Finds a row of a [Lookup] by its key, which may have several columns. Keys match as in SQL, so a null or a NaN matches
/// nothing. It is immutable and thread-safe.
sealed interface KeyIndex
        permits DenseKeyIndex, HashKeyIndex
{
    /// Indexes the first row of each key.
    ///
    /// @param keys without nulls and NaNs
    /// @param rows the number by which each row of the keys is to be known
    /// @param noRow the number for a key that is not there
    static KeyIndex of(List<DataType> types, List<FlatArray> keys, int[] rows, int noRow)
    {
        if (types.size() == 1 && ValueOrder.of(types.getFirst()).orElseThrow() instanceof NarrowOrder order) {
            long[] values = order.keys((IntegerArray) keys.getFirst());
            if (DenseKeyIndex.suits(values)) {
                return new DenseKeyIndex(order, values, rows, noRow);
            }
        }
        return new HashKeyIndex(types, keys, rows, noRow);
    }

    /// The number of distinct keys.
    int size();

    /// The row of each key.
    int[] find(List<FlatArray> keys);

    /// Removes from `mask` the rows whose key, of one column, is not there.
    void retainFound(FlatArray keys, RowMask mask);

    /// How many distinct values of one of the key's columns lie within the bounds of `values`.
    int countWithin(int column, ColumnStatistics values);

    long retainedBytes();
}
