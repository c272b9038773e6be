package io.qfc.format.qfc1;

import java.util.function.IntConsumer;
import java.util.function.Supplier;

import static io.airlift.slice.SizeOf.sizeOf;
import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// Finds the nth of a sequence of items that vary in size, so that a chunk is decoded a batch at a
/// time, in any order. Reading in order costs nothing; positions are noted as they are first skipped to.
final class ItemIndex
{
    private static final int STRIDE = 1024;

    private final Cursor cursor;
    private final IntConsumer skip;
    /// The positions of every [#STRIDE]th item, of which the first `known` are set.
    private final int[] positions;
    private int known = 1;
    /// The item at the cursor; none while it moves, since that may fail.
    private int current;

    /// @param cursor placed at the first item
    /// @param skip moves the cursor past so many items
    ItemIndex(Cursor cursor, int itemCount, IntConsumer skip)
    {
        if (itemCount > cursor.remaining()) {
            throw corrupt("the chunk is cut short: %s values do not fit in %s bytes", itemCount, cursor.remaining());
        }
        this.cursor = cursor;
        this.skip = skip;
        this.positions = new int[itemCount / STRIDE + 1];
        positions[0] = cursor.position();
    }

    /// Runs `reader`, which takes `count` items from the cursor, at item `first`.
    <T> T read(int first, int count, Supplier<T> reader)
    {
        boolean inPlace = first == current;
        current = -1;
        if (!inPlace) {
            for (; known <= first / STRIDE; known++) {
                cursor.moveTo(positions[known - 1]);
                skip.accept(STRIDE);
                positions[known] = cursor.position();
            }
            cursor.moveTo(positions[first / STRIDE]);
            skip.accept(first % STRIDE);
        }
        T items = reader.get();
        current = first + count;
        return items;
    }

    long retainedBytes()
    {
        return sizeOf(positions);
    }
}
