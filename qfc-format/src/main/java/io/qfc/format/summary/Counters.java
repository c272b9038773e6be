package io.qfc.format.summary;

import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;

import java.util.stream.IntStream;

import static io.airlift.slice.SizeOf.sizeOf;
import static io.qfc.format.summary.StateValues.expect;

/// An array of counters that is a hash table until a good part of it is in use. Memory thus follows
/// the input, not the parameters, which matters when a query has many small groups.
///
/// `counters := uvar count | (uvar zeros skipped, svar value)[count]`
final class Counters
{
    private static final int INITIAL_SLOTS = 16;
    private static final int[] DENSE = {};

    private final int size;
    /// One more than the index held in each slot, or zero; [#DENSE] once `values` is the array itself.
    private int[] slots = new int[INITIAL_SLOTS];
    private long[] values = new long[INITIAL_SLOTS];
    private int usedSlots;

    Counters(int size)
    {
        this.size = size;
    }

    long get(int index)
    {
        return values[isDense() ? index : slotOf(index)];
    }

    void add(int index, long amount)
    {
        if (isDense()) {
            values[index] += amount;
            return;
        }
        int slot = slotOf(index);
        values[slot] += amount;
        if (slots[slot] == 0) {
            slots[slot] = index + 1;
            usedSlots++;
            if (2 * usedSlots > slots.length) {
                grow();
            }
        }
    }

    void addAll(Counters other)
    {
        for (int index : other.nonZeroIndexes()) {
            add(index, other.get(index));
        }
    }

    /// In ascending order.
    int[] nonZeroIndexes()
    {
        IntStream filled = IntStream.range(0, values.length).filter(slot -> values[slot] != 0);
        return isDense() ? filled.toArray() : filled.map(slot -> slots[slot] - 1).sorted().toArray();
    }

    long retainedBytes()
    {
        return sizeOf(slots) + sizeOf(values);
    }

    private boolean isDense()
    {
        return slots.length == 0;
    }

    private int slotOf(int index)
    {
        int mask = slots.length - 1;
        int slot = index * 0x9E37_79B9 >>> Integer.numberOfLeadingZeros(mask);
        while (slots[slot] != 0 && slots[slot] != index + 1) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow()
    {
        int[] oldSlots = slots;
        long[] oldValues = values;
        boolean dense = 4L * oldSlots.length >= size;
        slots = dense ? DENSE : new int[2 * oldSlots.length];
        values = new long[dense ? size : slots.length];
        usedSlots = 0;
        for (int slot = 0; slot < oldSlots.length; slot++) {
            if (oldValues[slot] != 0) {
                add(oldSlots[slot] - 1, oldValues[slot]);
            }
        }
    }

    /// Writes the counters at `indexes`, which ascend; the others read as zero.
    void write(ByteWriter output, int[] indexes)
    {
        output.writeVarint(indexes.length);
        int next = 0;
        for (int index : indexes) {
            output.writeVarint(index - next);
            output.writeSignedVarint(get(index));
            next = index + 1;
        }
    }

    void read(ByteReader input, long minimum, long maximum)
    {
        int count = input.readCount("the number of counters", Math.min(size, input.remaining() / 2));
        int next = 0;
        for (int i = 0; i < count; i++) {
            int index = next + input.readCount("a gap between counters", size - next - (count - i));
            long value = input.readSignedVarint();
            expect(value >= minimum && value <= maximum, "a counter is out of range");
            add(index, value);
            next = index + 1;
        }
    }
}
