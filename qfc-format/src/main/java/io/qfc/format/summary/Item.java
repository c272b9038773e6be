package io.qfc.format.summary;

import io.airlift.slice.Slice;
import io.airlift.slice.XxHash64;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueHash;
import io.qfc.format.schema.DataType;

import java.util.function.Supplier;

import static io.airlift.slice.Slices.utf8Slice;

/// A value as sketches see it. Items with equal hashes are one item.
///
/// @param hash the value's [ValueHash], or for a tuple its members' hashes folded by [#extendTuple]
/// @param label the value as text; asked for only when the item becomes a candidate for a list of top items
public record Item(ItemType type, long hash, Supplier<Slice> label)
{
    /// The hash of a tuple with no members.
    public static final long EMPTY_TUPLE = 0;

    public static Item of(long value)
    {
        return new Item(ItemType.NUMBER, ValueHash.of(DataType.Primitive.INT64, Scalar.of(value)), () -> utf8Slice(Long.toString(value)));
    }

    public static Item of(String text)
    {
        return ofText(utf8Slice(text));
    }

    public static Item ofText(Slice utf8)
    {
        return new Item(ItemType.TEXT, ValueHash.of(DataType.Utf8.UNBOUNDED, Scalar.of(utf8)), () -> utf8);
    }

    /// The hash of a tuple with one more member. A null member's hash is [ValueHash#NULL].
    public static long extendTuple(long tupleHash, long memberHash)
    {
        return XxHash64.hash(tupleHash, memberHash);
    }
}
