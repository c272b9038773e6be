package io.qfc.format.summary;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.ListArray;
import io.qfc.format.array.StructArray;
import io.qfc.format.array.ValueHash;
import io.qfc.format.schema.DataType;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;

/// Turns the rows of a column into the [Item]s that sketches count.
final class ItemColumns
{
    private ItemColumns() {}

    /// Empty if a sketch cannot count values of the type.
    static Optional<ItemType> itemType(DataType type)
    {
        if (isTuple(type)) {
            boolean countable = type.children().stream().allMatch(child -> itemType(child).isPresent());
            return countable ? Optional.of(ItemType.TUPLE) : Optional.empty();
        }
        return ItemType.of(type);
    }

    private static boolean isTuple(DataType type)
    {
        return type instanceof DataType.Struct || type instanceof DataType.ListOf;
    }

    /// The item of each row. The whole column is hashed at once, but a row's label is made only if a sketch asks for it.
    static IntFunction<Item> items(DataType type, ColumnArray values, ItemLabels labels)
    {
        ItemType itemType = itemType(type).orElseThrow();
        long[] hashes = hashes(type, values);
        return row -> new Item(itemType, hashes[row], () -> labels.label(type, values, row));
    }

    private static long[] hashes(DataType type, ColumnArray values)
    {
        if (!isTuple(type)) {
            return ValueHash.of(type, values);
        }
        FlatArray tuples = values.flatten();
        long[] hashes = tuples instanceof ListArray lists ? listHashes(type, lists) : structHashes(type, (StructArray) tuples);
        for (int row = 0; row < hashes.length; row++) {
            if (tuples.isNull(row)) {
                hashes[row] = ValueHash.NULL;
            }
        }
        return hashes;
    }

    private static long[] listHashes(DataType type, ListArray lists)
    {
        long[] elementHashes = hashes(type.children().getFirst(), lists.elements());
        long[] hashes = emptyTuples(lists.length());
        for (int row = 0; row < hashes.length; row++) {
            for (int element = lists.offsets()[row]; element < lists.offsets()[row + 1]; element++) {
                hashes[row] = Item.extendTuple(hashes[row], elementHashes[element]);
            }
        }
        return hashes;
    }

    private static long[] structHashes(DataType type, StructArray structs)
    {
        long[] hashes = emptyTuples(structs.length());
        for (int member = 0; member < structs.members().size(); member++) {
            long[] memberHashes = hashes(type.children().get(member), structs.members().get(member));
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = Item.extendTuple(hashes[row], memberHashes[row]);
            }
        }
        return hashes;
    }

    private static long[] emptyTuples(int length)
    {
        long[] hashes = new long[length];
        Arrays.fill(hashes, Item.EMPTY_TUPLE);
        return hashes;
    }
}
