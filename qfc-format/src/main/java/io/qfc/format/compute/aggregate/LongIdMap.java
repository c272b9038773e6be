package io.qfc.format.compute.aggregate;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.LongTotals;
import io.qfc.format.schema.PhysicalType;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

import static io.airlift.slice.SizeOf.sizeOf;

/// Numbers distinct longs in order of first appearance. Keys that lie close together index a table
/// directly; others are hashed, with linear probing.
final class LongIdMap
{
    /// A range this small is indexed directly however few keys it holds, in at most 96 kB.
    private static final int SMALL_RANGE = 1 << 14;
    /// A larger range is indexed directly only if that takes no more than this many slots for each key.
    private static final int MAX_SLOTS_PER_KEY = 6;
    private static final int MAX_RANGE = 1 << 28;
    private static final int MIN_HASH_SLOTS = 1024;
    private static final int NONE = -1;

    /// The hash is seeded at random so that no input can be chosen to collide. The seed does not affect the ids.
    private final long seed = ThreadLocalRandom.current().nextLong();

    private long[] keys = new long[16];
    private int size;
    private int nullId = NONE;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    /// Each slot holds an id plus one, or zero if it is free.
    private int[] slots = {};
    private boolean direct = true;
    /// The key of the first slot, when indexing directly.
    private long base;

    int size()
    {
        return size;
    }

    long key(int id)
    {
        return keys[id];
    }

    /// The id that stands for null, which is assigned when it is first asked for.
    int nullId()
    {
        if (nullId == NONE) {
            nullId = append(0);
        }
        return nullId;
    }

    /// The keys in order of their ids, with null at the id of null.
    IntegerArray toArray(PhysicalType type)
    {
        long[] validity = null;
        if (nullId != NONE) {
            validity = Bitmaps.full(size);
            Bitmaps.clear(validity, nullId);
        }
        return IntegerArray.of(type, Arrays.copyOf(keys, size), validity);
    }

    /// Adds the keys that are new, and returns the id of each.
    int[] add(long[] values)
    {
        int[] ids = new int[values.length];
        if (values.length == 0) {
            return ids;
        }
        // Once the keys span more than any table may, they are hashed for good and their bounds no longer matter.
        if (direct || Long.compareUnsigned(max - min, MAX_RANGE) < 0) {
            LongTotals totals = LongTotals.of(values, 0, values.length);
            min = Math.min(min, totals.min());
            max = Math.max(max, totals.max());
        }
        if (direct && !coversRange()) {
            rebuild();
        }
        for (int row = 0; row < values.length; ) {
            row = direct ? addDirect(values, row, ids) : addHashed(values, row, ids);
        }
        return ids;
    }

    long retainedBytes()
    {
        return sizeOf(keys) + sizeOf(slots);
    }

    /// Differences are unsigned, since the slots may wrap around the ends of the longs.
    private boolean coversRange()
    {
        return Long.compareUnsigned(min - base, slots.length) < 0 && Long.compareUnsigned(max - min, slots.length - (min - base)) < 0;
    }

    private int addDirect(long[] values, int from, int[] ids)
    {
        int[] table = slots;
        long first = base;
        for (int row = from; row < values.length; row++) {
            int slot = (int) (values[row] - first);
            int entry = table[slot];
            if (entry == 0) {
                entry = append(values[row]) + 1;
                table[slot] = entry;
            }
            ids[row] = entry - 1;
        }
        return values.length;
    }

    /// Returns the row at which it stopped to rebuild the table, or the end.
    private int addHashed(long[] values, int from, int[] ids)
    {
        int[] table = slots;
        int mask = table.length - 1;
        for (int row = from; row < values.length; row++) {
            long value = values[row];
            int slot = hash(value) & mask;
            int entry = table[slot];
            while (entry != 0 && keys[entry - 1] != value) {
                slot = (slot + 1) & mask;
                entry = table[slot];
            }
            if (entry == 0) {
                if (size >= table.length / 2) {
                    rebuild();
                    return row;
                }
                entry = append(value) + 1;
                table[slot] = entry;
            }
            ids[row] = entry - 1;
        }
        return values.length;
    }

    private int hash(long key)
    {
        long mixed = (key ^ seed) * 0x9E37_79B9_7F4A_7C15L;
        return (int) (((mixed ^ (mixed >>> Integer.SIZE)) * 0xBF58_476D_1CE4_E5B9L) >>> Integer.SIZE);
    }

    private int append(long key)
    {
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, 2 * size);
        }
        keys[size] = key;
        size++;
        return size - 1;
    }

    /// Chooses again between direct indexing and hashing, and refills the slots.
    private void rebuild()
    {
        long span = max - min;
        direct = Long.compareUnsigned(span, Math.clamp(MAX_SLOTS_PER_KEY * (long) size, SMALL_RANGE, MAX_RANGE)) < 0;
        if (direct) {
            // A margin is left on both sides, so that keys that rise or fall steadily cause few rebuilds
            int margin = (int) span / 4 + 1;
            base = min - margin;
            slots = new int[(int) span + 1 + 2 * margin];
        }
        else {
            slots = new int[Math.max(MIN_HASH_SLOTS, 4 * Integer.highestOneBit(size))];
        }
        for (int id = 0; id < size; id++) {
            if (id != nullId) {
                slots[direct ? (int) (keys[id] - base) : freeSlot(keys[id])] = id + 1;
            }
        }
    }

    private int freeSlot(long key)
    {
        int slot = hash(key) & (slots.length - 1);
        while (slots[slot] != 0) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
