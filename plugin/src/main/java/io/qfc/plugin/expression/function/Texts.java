package io.qfc.plugin.expression.function;

import io.airlift.slice.Slice;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.bytes.ByteWriter;

import java.util.function.UnaryOperator;

/// What the functions from text to text share.
final class Texts
{
    private Texts() {}

    /// Applies `routine` to every slot.
    static BinaryArray map(FlatArray values, UnaryOperator<Slice> routine)
    {
        BinaryArray texts = (BinaryArray) values;
        ByteWriter data = new ByteWriter();
        int[] offsets = new int[texts.length() + 1];
        for (int row = 0; row < texts.length(); row++) {
            data.writeSlice(routine.apply(texts.get(row)));
            offsets[row + 1] = data.size();
        }
        return new BinaryArray(data.toSlice().getBytes(), offsets, null);
    }
}
