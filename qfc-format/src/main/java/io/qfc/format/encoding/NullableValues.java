package io.qfc.format.encoding;

import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.schema.DataType;
import org.jspecify.annotations.Nullable;

import java.util.function.Supplier;

import static io.airlift.slice.SizeOf.sizeOf;
import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static java.util.Objects.checkFromIndexSize;

/// Reads the [NullableEncoding].
final class NullableValues
        implements EncodedArray
{
    private final FlatArray nullValue;
    private final int length;
    private final Validity validity;
    private final EncodedArray values;
    private final boolean nullsOmitted;
    /// The number of values before each word of the validity.
    private int @Nullable [] ranks;

    NullableValues(DataType type, int length, Validity validity, EncodedArray values)
    {
        this.nullValue = ColumnArrays.nulls(type, 1);
        this.length = length;
        this.validity = validity;
        this.values = values;
        this.nullsOmitted = values.length() < length;
    }

    @Override
    public int length()
    {
        return length;
    }

    @Override
    public ColumnArray decode(int offset, int count)
    {
        checkFromIndexSize(offset, count, length);
        int first = slot(offset);
        return withNulls(validity.slice(offset, count), count, () -> values.decode(first, slot(offset + count) - first));
    }

    @Override
    public ColumnArray decode(int offset, RowMask mask)
    {
        checkFromIndexSize(offset, mask.length(), length);
        return withNulls(validity.select(offset, mask), mask.count(), () -> values.decode(slot(offset), slots(offset, mask)));
    }

    @Override
    public void refine(ValuePredicate predicate, int offset, RowMask mask)
    {
        checkFromIndexSize(offset, mask.length(), length);
        long[] present = validity.slice(offset, mask.length());
        RowMask nulls = mask.copy();
        mask.retain(present);
        nulls.removeAll(mask);

        RowMask slots = slots(offset, mask);
        values.refine(predicate, slot(offset), slots);
        if (nullsOmitted) {
            RowMask passed = RowMask.all(mask.length());
            passed.retain(present);
            passed.retainSelected(slots);
            mask.retain(passed.words());
        }
        if (!predicate.matches(nullValue).isEmpty()) {
            mask.addAll(nulls);
        }
    }

    private ColumnArray withNulls(long @Nullable [] present, int count, Supplier<ColumnArray> decodeValues)
    {
        if (present != null && Bitmaps.count(present) == 0) {
            return new ConstantArray(nullValue, count);
        }
        ColumnArray decoded = decodeValues.get();
        if (decoded.mayHaveNulls()) {
            throw corrupt("the values beneath a validity have nulls of their own");
        }
        if (present == null) {
            return decoded;
        }
        FlatArray flat = Expansion.flatten(decoded);
        return (nullsOmitted ? spread(flat, present, count) : flat).withValidity(present);
    }

    /// The selected rows that have a slot in `values`, as a mask over the slots of the range.
    private RowMask slots(int offset, RowMask mask)
    {
        if (!nullsOmitted) {
            return mask;
        }
        long[] present = Bitmaps.slice(validity.words(), offset, mask.length());
        RowMask slots = RowMask.all(Bitmaps.count(present));
        slots.retain(Validity.compress(mask.words(), present));
        return slots;
    }

    /// The number of slots in `values` before `row`.
    private int slot(int row)
    {
        if (!nullsOmitted) {
            return row;
        }
        long[] words = validity.words();
        if (ranks == null) {
            int[] counts = new int[words.length + 1];
            for (int i = 0; i < words.length; i++) {
                counts[i + 1] = counts[i] + Long.bitCount(words[i]);
            }
            if (counts[words.length] != values.length()) {
                throw corrupt("%s rows are not null but %s values are stored", counts[words.length], values.length());
            }
            ranks = counts;
        }
        return ranks[row >>> 6] + (row % Long.SIZE == 0 ? 0 : Long.bitCount(words[row >>> 6] << -row));
    }

    /// Moves values, at least one, to the rows that are set in `present`. Other rows get empty strings or arbitrary numbers.
    static FlatArray spread(FlatArray packed, long[] present, int length)
    {
        if (packed instanceof IntegerArray integers) {
            return IntegerArray.of(packed.physicalType(), scatter(integers.toLongs(), present, length), null);
        }
        int[] before = new int[length + 1];
        int rank = 0;
        for (int row = 0; row < length; row++) {
            rank += (int) (present[row >>> 6] >>> row) & 1;
            before[row + 1] = rank;
        }
        if (packed instanceof BinaryArray text) {
            int[] offsets = text.offsets();
            for (int row = 0; row <= length; row++) {
                before[row] = offsets[before[row]];
            }
            return new BinaryArray(text.data(), before, null);
        }
        int[] sources = new int[length];
        for (int row = 0; row < length; row++) {
            sources[row] = Math.min(before[row], rank - 1);
        }
        return packed.take(sources);
    }

    private static long[] scatter(long[] packed, long[] present, int length)
    {
        long[] values = new long[length];
        int next = 0;
        for (int index = 0; index < present.length; index++) {
            for (long word = present[index]; word != 0; word &= word - 1) {
                values[index * Long.SIZE + Long.numberOfTrailingZeros(word)] = packed[next];
                next++;
            }
        }
        return values;
    }

    @Override
    public String describe()
    {
        return EncodingId.NULLABLE.describe(values);
    }

    @Override
    public long retainedBytes()
    {
        return validity.retainedBytes() + values.retainedBytes() + sizeOf(ranks);
    }
}
