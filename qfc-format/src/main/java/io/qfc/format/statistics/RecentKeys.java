package io.qfc.format.statistics;

import io.qfc.format.array.RowMask;

import static io.airlift.slice.SizeOf.sizeOf;

/// Remembers some of the keys that it has been given, one in each slot, to tell repeats.
final class RecentKeys
{
    private static final int MAX_SLOTS = 1 << 14;
    /// The table grows with the number of keys, so that a small or a wide file pays little for it.
    private static final int KEYS_PER_SLOT = 4;

    private long[] slots = emptySlots(2);
    private long keyCount;

    /// Selects the keys that may be new. Every key is selected at its first occurrence.
    RowMask add(long[] keys)
    {
        keyCount += keys.length;
        int wanted = Integer.highestOneBit((int) Math.min(MAX_SLOTS, keyCount / KEYS_PER_SLOT));
        if (wanted > slots.length) {
            slots = emptySlots(wanted);
        }

        long[] table = slots;
        int shift = Long.numberOfLeadingZeros(table.length - 1L);
        RowMask fresh = RowMask.none(keys.length);
        for (int position = 0; position < keys.length; position++) {
            long key = keys[position];
            // Fibonacci hashing gives consecutive numbers different slots
            int slot = (int) ((key * 0x9E37_79B9_7F4A_7C15L) >>> shift);
            if (table[slot] != key) {
                table[slot] = key;
                fresh.add(position);
            }
        }
        return fresh;
    }

    /// Each slot holds a key that does not belong there: zero belongs in the first, and one does not.
    private static long[] emptySlots(int count)
    {
        long[] slots = new long[count];
        slots[0] = 1;
        return slots;
    }

    long retainedBytes()
    {
        return sizeOf(slots);
    }
}
