package io.qfc.format.encoding;

import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.WideArray;
import io.qfc.format.schema.PhysicalType;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

import static io.airlift.slice.SizeOf.sizeOf;

/// The open-addressing hash table behind [DictionaryBuilder]. Every entry has a key of two longs.
/// A number is its own key. So is a string of up to 15 bytes, with its length in the last byte;
/// a longer one is keyed by its hash and length, and then compared.
final class EntryTable
{
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int KEY_BYTES = 2 * Long.BYTES;
    private static final int INITIAL_ENTRIES = 16;
    /// Slots for each entry of capacity. A sparse table keeps the probe loop's branch predictable.
    private static final int SPARSENESS = 4;

    private final boolean text;
    /// Varies the slots, never the codes, so that no chosen input collides on every run.
    private final long seed = ThreadLocalRandom.current().nextLong();
    private final byte[] padded = new byte[KEY_BYTES];
    /// A code plus one, or zero if the slot is free.
    private int[] slots = new int[16 * SPARSENESS * INITIAL_ENTRIES];
    private long[] keys = new long[2 * INITIAL_ENTRIES];
    private int[] offsets = new int[INITIAL_ENTRIES + 1];
    private byte[] data = {};
    private int size;

    EntryTable(boolean text)
    {
        this.text = text;
    }

    int size()
    {
        return size;
    }

    int textBytes()
    {
        return text ? offsets[size] : 0;
    }

    void addAll(long[] values, int[] codes)
    {
        for (int row = 0; row < codes.length; row++) {
            codes[row] = add(values[row], 0);
        }
    }

    void addAll(byte[] bytes, int[] starts, int[] codes)
    {
        for (int row = 0; row < codes.length; row++) {
            codes[row] = add(bytes, starts[row], starts[row + 1] - starts[row]);
        }
    }

    int add(long first, long second)
    {
        int slot = find(first, second, home(first, second));
        return slots[slot] != 0 ? slots[slot] - 1 : insert(slot, first, second);
    }

    int add(byte[] bytes, int start, int length)
    {
        if (length >= KEY_BYTES) {
            return addLong(bytes, start, length);
        }
        byte[] source = bytes;
        int position = start;
        if (start > bytes.length - KEY_BYTES) {
            System.arraycopy(bytes, start, padded, 0, length);
            source = padded;
            position = 0;
        }
        long partial = ~(-1L << (length * Byte.SIZE));
        long firstIsFull = -(length >>> 3);
        long first = (long) LONGS.get(source, position) & (partial | firstIsFull);
        long second = ((long) LONGS.get(source, position + Long.BYTES) & partial & firstIsFull) | ((long) length << 56);
        int slot = find(first, second, home(first, second));
        return slots[slot] != 0 ? slots[slot] - 1 : insertText(slot, first, second, bytes, start, length);
    }

    private int addLong(byte[] bytes, int start, int length)
    {
        long hash = seed;
        int last = start + length - KEY_BYTES;
        for (int position = start; position < last; position += KEY_BYTES) {
            hash = mix((long) LONGS.get(bytes, position) ^ hash, (long) LONGS.get(bytes, position + Long.BYTES));
        }
        hash = mix((long) LONGS.get(bytes, last) ^ hash, (long) LONGS.get(bytes, last + Long.BYTES));
        long tag = Long.MIN_VALUE | length;
        int slot = find(hash, tag, home(hash, tag));
        while (slots[slot] != 0) {
            int code = slots[slot] - 1;
            if (Arrays.equals(data, offsets[code], offsets[code + 1], bytes, start, start + length)) {
                return code;
            }
            slot = find(hash, tag, slot + 1);
        }
        return insertText(slot, hash, tag, bytes, start, length);
    }

    /// Adds an entry that no value maps to. It reads as zero or the empty string.
    int addPlaceholder()
    {
        if (text) {
            offsets[size + 1] = offsets[size];
        }
        return append(0, 0);
    }

    /// The first slot from `start` on that is free or has this key.
    private int find(long first, long second, int start)
    {
        int slot = start & (slots.length - 1);
        while (slots[slot] != 0 && ((keys[2 * slots[slot] - 2] ^ first) | (keys[2 * slots[slot] - 1] ^ second)) != 0) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private int home(long first, long second)
    {
        return (int) ((mix(first ^ 0x9E37_79B9_7F4A_7C15L, second) * 0xBF58_476D_1CE4_E5B9L) >>> Integer.SIZE);
    }

    private long mix(long first, long second)
    {
        return (first * (second ^ seed)) ^ Math.multiplyHigh(first, second ^ seed);
    }

    private int insertText(int slot, long first, long second, byte[] bytes, int start, int length)
    {
        int end = Math.addExact(offsets[size], length);
        if (end > data.length) {
            data = Arrays.copyOf(data, Math.max(end, 2 * data.length));
        }
        System.arraycopy(bytes, start, data, offsets[size], length);
        offsets[size + 1] = end;
        return insert(slot, first, second);
    }

    private int insert(int slot, long first, long second)
    {
        slots[slot] = size + 1;
        return append(first, second);
    }

    private int append(long first, long second)
    {
        keys[2 * size] = first;
        keys[2 * size + 1] = second;
        size++;
        if (2 * size == keys.length) {
            grow();
        }
        return size - 1;
    }

    private void grow()
    {
        keys = Arrays.copyOf(keys, 4 * size);
        if (text) {
            offsets = Arrays.copyOf(offsets, 2 * size + 1);
        }
        if (slots.length >= 2 * size * SPARSENESS) {
            return;
        }
        int[] old = slots;
        slots = new int[2 * size * SPARSENESS];
        for (int entry : old) {
            if (entry != 0) {
                int slot = home(keys[2 * entry - 2], keys[2 * entry - 1]) & (slots.length - 1);
                while (slots[slot] != 0) {
                    slot = (slot + 1) & (slots.length - 1);
                }
                slots[slot] = entry;
            }
        }
    }

    FlatArray toArray(PhysicalType type)
    {
        if (text) {
            return new BinaryArray(Arrays.copyOf(data, offsets[size]), Arrays.copyOf(offsets, size + 1), null);
        }
        if (type == PhysicalType.WIDE) {
            return new WideArray(Arrays.copyOf(keys, 2 * size), null);
        }
        long[] values = new long[size];
        Arrays.setAll(values, code -> keys[2 * code]);
        return IntegerArray.of(type, values, null);
    }

    long retainedBytes()
    {
        return sizeOf(slots) + sizeOf(keys) + sizeOf(offsets) + sizeOf(data);
    }
}
