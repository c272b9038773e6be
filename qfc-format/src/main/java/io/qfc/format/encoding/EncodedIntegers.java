package io.qfc.format.encoding;

import io.qfc.format.array.ByteArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.ShortArray;
import io.qfc.format.expression.LongRanges;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;

import java.util.Arrays;

import static java.util.Objects.checkFromIndexSize;

/// A stored array of one of the four integer shapes, without nulls, that decodes into its caller's buffer.
/// Eight-byte values are read as longs and all others as ints.
abstract class EncodedIntegers
        implements EncodedArray
{
    private final PhysicalType type;
    private final int length;
    private final Scratch scratch = new Scratch();

    EncodedIntegers(DataType type, int length)
    {
        this.type = type.physicalType();
        this.length = length;
    }

    /// Fills the start of `target` with the rows from `offset` on.
    abstract void read(int offset, int count, int[] target);

    /// Fills the start of `target` with the rows from `offset` on.
    abstract void read(int offset, int count, long[] target);

    /// One row. Calls in ascending order are the cheapest.
    abstract long get(int row);

    /// The memory held by the subclass and its children.
    abstract long partBytes();

    /// Whether the rows, at least one, are known to be equal without reading them.
    boolean isRun(int offset, int count)
    {
        return false;
    }

    /// Rows of eight bytes. Where they repeat, codes take half the memory, and consumers work once for each value.
    ColumnArray decodeLongs(int offset, int count)
    {
        return new LongArray(longs(offset, count), null);
    }

    /// Removes from `mask` the rows whose value is not in `ranges`.
    void refine(LongRanges ranges, int offset, RowMask mask)
    {
        if (Selections.isSparse(mask.count(), mask.length())) {
            mask.retainIf(row -> ranges.contains(get(offset + row)));
        }
        else if (isLong()) {
            ranges.refine(borrowLongs(offset, mask.length()), mask);
        }
        else {
            ranges.refine(borrowInts(offset, mask.length()), mask);
        }
    }

    @Override
    public void refine(ValuePredicate predicate, int offset, RowMask mask)
    {
        checkFromIndexSize(offset, mask.length(), length);
        if (predicate instanceof ValueSet set && set.integerRanges().isPresent()) {
            refine(set.integerRanges().orElseThrow(), offset, mask);
        }
        else {
            EncodedArray.super.refine(predicate, offset, mask);
        }
    }

    @Override
    public final int length()
    {
        return length;
    }

    @Override
    public final ColumnArray decode(int offset, int count)
    {
        checkFromIndexSize(offset, count, length);
        if (count > 0 && isRun(offset, count)) {
            return repeat(offset, count);
        }
        if (isLong()) {
            return decodeLongs(offset, count);
        }
        return narrow(type == PhysicalType.INT ? ints(offset, count) : borrowInts(offset, count), count);
    }

    @Override
    public final ColumnArray decode(int offset, RowMask mask)
    {
        checkFromIndexSize(offset, mask.length(), length);
        int count = mask.count();
        if (count == mask.length()) {
            return decode(offset, count);
        }
        if (isRun(offset, mask.length())) {
            return repeat(offset, count);
        }
        return isLong() ? new LongArray(longs(offset, mask), null) : narrow(ints(offset, mask), count);
    }

    @Override
    public final long retainedBytes()
    {
        return scratch.retainedBytes() + partBytes();
    }

    final boolean isLong()
    {
        return type == PhysicalType.LONG;
    }

    /// The rows in a new buffer.
    final int[] ints(int offset, int count)
    {
        int[] values = new int[count];
        read(offset, count, values);
        return values;
    }

    /// The rows in a new buffer.
    final long[] longs(int offset, int count)
    {
        long[] values = new long[count];
        read(offset, count, values);
        return values;
    }

    /// The rows at the start of a buffer that is the caller's until the next call on this array.
    final int[] borrowInts(int offset, int count)
    {
        int[] values = scratch.ints(count);
        read(offset, count, values);
        return values;
    }

    /// The rows at the start of a buffer that is the caller's until the next call on this array.
    final long[] borrowLongs(int offset, int count)
    {
        long[] values = scratch.longs(count);
        read(offset, count, values);
        return values;
    }

    /// The selected rows in a new buffer.
    int[] ints(int offset, RowMask mask)
    {
        int[] selected = mask.toRows();
        if (Selections.isSparse(selected.length, mask.length())) {
            Arrays.setAll(selected, i -> (int) get(offset + selected[i]));
            return selected;
        }
        int[] all = borrowInts(offset, mask.length());
        for (int i = 0; i < selected.length; i++) {
            selected[i] = all[selected[i]];
        }
        return selected;
    }

    /// The selected rows in a new buffer.
    long[] longs(int offset, RowMask mask)
    {
        int[] rows = mask.toRows();
        long[] selected = new long[rows.length];
        if (Selections.isSparse(rows.length, mask.length())) {
            Arrays.setAll(selected, i -> get(offset + rows[i]));
            return selected;
        }
        long[] all = borrowLongs(offset, mask.length());
        for (int i = 0; i < rows.length; i++) {
            selected[i] = all[rows[i]];
        }
        return selected;
    }

    private ConstantArray repeat(int row, int count)
    {
        return new ConstantArray(IntegerArray.of(type, new long[] {get(row)}, null), count);
    }

    private IntegerArray narrow(int[] values, int count)
    {
        if (type == PhysicalType.INT) {
            return new IntArray(values, null);
        }
        if (type == PhysicalType.SHORT) {
            short[] shorts = new short[count];
            for (int i = 0; i < count; i++) {
                shorts[i] = (short) values[i];
            }
            return new ShortArray(shorts, null);
        }
        byte[] bytes = new byte[count];
        for (int i = 0; i < count; i++) {
            bytes[i] = (byte) values[i];
        }
        return new ByteArray(bytes, null);
    }
}
