package io.qfc.format.compute.join;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Streams;
import com.google.common.math.IntMath;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.ValueHash;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

import static io.airlift.slice.SizeOf.sizeOf;

/// An index of any keys: a hash table with linear probing, at most half full.
final class HashKeyIndex
        implements KeyIndex
{
    /// The hash is seeded at random, so that no input can be chosen to collide.
    private final long seed = ThreadLocalRandom.current().nextLong();
    private final List<DataType> types;
    private final ValueOrder[] orders;
    private final FlatArray[] keys;
    private final int[] rows;
    private final int noRow;
    /// Zero if free. Otherwise the upper half is that of the key's hash, and the lower is its position in `keys` plus one.
    private final long[] slots;
    private final int size;
    private final List<SortedValues> sortedColumns;

    HashKeyIndex(List<DataType> types, List<FlatArray> keys, int[] rows, int noRow)
    {
        this.types = ImmutableList.copyOf(types);
        this.orders = types.stream().map(type -> ValueOrder.of(type).orElseThrow()).toArray(ValueOrder[]::new);
        this.keys = keys.toArray(FlatArray[]::new);
        this.rows = rows;
        this.noRow = noRow;
        this.slots = new long[IntMath.ceilingPowerOfTwo(2 * rows.length + 1)];
        this.sortedColumns = Streams.zip(types.stream(), keys.stream(), SortedValues::of).toList();

        long[] hashes = hash(keys);
        int distinct = 0;
        for (int position = 0; position < hashes.length; position++) {
            int slot = probe(hashes[position], this.keys, position);
            if (slots[slot] == 0) {
                slots[slot] = (hashes[position] >>> Integer.SIZE << Integer.SIZE) | (position + 1);
                distinct++;
            }
        }
        this.size = distinct;
    }

    @Override
    public int size()
    {
        return size;
    }

    @Override
    public int[] find(List<FlatArray> wanted)
    {
        FlatArray[] columns = wanted.toArray(FlatArray[]::new);
        long[] hashes = hash(wanted);
        int[] found = new int[hashes.length];
        for (int row = 0; row < found.length; row++) {
            long entry = slots[probe(hashes[row], columns, row)];
            found[row] = entry == 0 ? noRow : rows[(int) entry - 1];
        }
        return found;
    }

    @Override
    public void retainFound(FlatArray wanted, RowMask mask)
    {
        int[] found = find(List.of(wanted.select(mask).flatten()));
        RowMask survivors = RowMask.all(found.length);
        survivors.retainIf(row -> found[row] != noRow);
        mask.retainSelected(survivors);
    }

    private long[] hash(List<FlatArray> columns)
    {
        long[] combined = new long[columns.getFirst().length()];
        Arrays.fill(combined, seed);
        for (int column = 0; column < columns.size(); column++) {
            long[] hashes = ValueHash.of(types.get(column), columns.get(column));
            for (int row = 0; row < combined.length; row++) {
                combined[row] = Long.rotateLeft((combined[row] ^ hashes[row]) * 0x9E37_79B9_7F4A_7C15L, Integer.SIZE);
            }
        }
        return combined;
    }

    /// The slot that has a key, or else the free one where it belongs.
    private int probe(long hash, FlatArray[] columns, int row)
    {
        int slot = (int) hash & (slots.length - 1);
        while (slots[slot] != 0 && ((slots[slot] ^ hash) >>> Integer.SIZE != 0 || !matches((int) slots[slot] - 1, columns, row))) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private boolean matches(int position, FlatArray[] columns, int row)
    {
        for (int column = 0; column < columns.length; column++) {
            if (columns[column].isNull(row) || orders[column].compare(keys[column], position, columns[column], row) != 0) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int countWithin(int column, ColumnStatistics values)
    {
        return sortedColumns.get(column).countWithin(values);
    }

    @Override
    public long retainedBytes()
    {
        return sizeOf(slots) + sizeOf(rows)
                + Arrays.stream(keys).mapToLong(FlatArray::retainedBytes).sum()
                + sortedColumns.stream().mapToLong(sorted -> sorted.values().retainedBytes()).sum();
    }
}
