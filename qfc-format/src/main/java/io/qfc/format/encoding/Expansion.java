package io.qfc.format.encoding;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.bytes.Limit;

/// Flattens arrays within the format's limits.
final class Expansion
{
    private Expansion() {}

    /// The result has a validity only if some row is null.
    static FlatArray flatten(ColumnArray array)
    {
        if (!(array instanceof FlatArray)) {
            Limit.CHUNK_BYTES.check(array.valueBytes(0, array.length()));
        }
        return array.flatten();
    }

    /// Checks the total size of byte strings, and the size of each.
    static void checkText(int[] offsets)
    {
        int rows = offsets.length - 1;
        if (Limit.CHUNK_BYTES.check(offsets[rows] - offsets[0]) > Limit.VALUE_BYTES.maximum()) {
            for (int row = 0; row < rows; row++) {
                Limit.VALUE_BYTES.check(offsets[row + 1] - offsets[row]);
            }
        }
    }
}
