package io.qfc.format.encoding;

import io.qfc.format.array.RowMask;

/// Decides between treating a batch whole and treating its selected rows one by one.
final class Selections
{
    private Selections() {}

    /// Whether testing every row is cheaper than first picking out the selected ones.
    static boolean isDense(RowMask mask)
    {
        return mask.count() > mask.length() / 4;
    }

    /// Whether fetching `count` packed values singly is cheaper than unpacking all `length`.
    static boolean isSparse(int count, int length)
    {
        return count <= length / 32;
    }
}
