package io.qfc.format.qfc1;

import io.airlift.slice.Slice;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.encoding.EncodedArray;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.schema.DataType;
import org.jspecify.annotations.Nullable;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

import static io.airlift.slice.SizeOf.sizeOf;
import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// One column of one row group. Only the rows that are asked for are decoded, so the memory that a
/// scan needs follows the chunk's stored size, however many rows that describes.
///
/// ```text
/// chunk = u8 encoding | uvar rows | u8 hasMask | bits(rows), if hasMask is 1 | payload
/// ```
/// A set bit of the mask means that the row has a value. Null rows take no place in the [Payload].
final class Chunk
        implements EncodedArray
{
    private final DataType type;
    private final int rowCount;
    private final long storedBytes;
    private final ChunkEncoding encoding;
    private final long @Nullable [] validity;
    /// For each word of the validity, the number of values before it.
    private final int[] valuesBefore;
    private final Payload payload;
    private final Map<ValuePredicate, RowMask> passingEntries = new IdentityHashMap<>();

    Chunk(Qfc1Type type, int rowCount, Slice bytes)
    {
        this.type = type.dataType();
        this.rowCount = rowCount;
        this.storedBytes = bytes.length();

        Cursor in = new Cursor(bytes);
        encoding = ChunkEncoding.fromTag(in.readByte());
        long declaredRows = in.readVarint();
        if (declaredRows != rowCount) {
            throw corrupt("the chunk has %s rows, but its row group has %s", Long.toUnsignedString(declaredRows), rowCount);
        }
        validity = in.readByte() == 1 ? Bitmaps.nullIfFull(in.readBits("the validity mask", rowCount), rowCount) : null;
        valuesBefore = validity == null ? new int[0] : runningCounts(validity);
        payload = Payload.open(encoding, type, in, validity == null ? rowCount : Bitmaps.count(validity), validity != null);
    }

    private static int[] runningCounts(long[] words)
    {
        int[] counts = new int[words.length];
        for (int word = 1; word < words.length; word++) {
            counts[word] = counts[word - 1] + Long.bitCount(words[word - 1]);
        }
        return counts;
    }

    @Override
    public int length()
    {
        return rowCount;
    }

    @Override
    public ColumnArray decode(int offset, int length)
    {
        long[] present = validity == null ? null : Bitmaps.slice(validity, offset, length);
        int count = present == null ? length : Bitmaps.count(present);
        if (count == 0) {
            return ColumnArrays.constant(type, null, length);
        }
        ColumnArray values = payload.read(firstValueFrom(offset), count);
        return present == null || count == length ? values : spread(values, present, length);
    }

    private int firstValueFrom(int row)
    {
        return validity == null ? row : valuesBefore[row >>> 6] + Long.bitCount(validity[row >>> 6] & ((1L << row) - 1));
    }

    /// Puts the values in the rows that are present.
    private ColumnArray spread(ColumnArray values, long[] present, int length)
    {
        // For each row and for the end, the number of values before it
        int[] before = new int[length + 1];
        for (int row = 0; row < length; row++) {
            before[row + 1] = before[row] + (int) ((present[row >>> 6] >>> row) & 1);
        }
        int[] slots = new int[length];
        switch (values) {
            case BinaryArray text -> {
                return new BinaryArray(text.data(), new IntArray(text.offsets(), null).take(before).values(), present);
            }
            case FlatArray numbers -> {
                for (int row = 0; row < length; row++) {
                    slots[row] = Math.max(0, before[row + 1] - 1);
                }
                return numbers.take(slots).withValidity(present);
            }
            case DictionaryArray coded -> {
                int[] codes = coded.codes();
                int nullCode = coded.dictionary().length() - 1;
                for (int row = 0; row < length; row++) {
                    slots[row] = before[row + 1] == before[row] ? nullCode : codes[before[row]];
                }
                return new DictionaryArray(slots, coded.dictionary());
            }
            case ConstantArray constant -> {
                for (int row = 0; row < length; row++) {
                    slots[row] = before[row + 1] - before[row];
                }
                return new DictionaryArray(slots, ColumnArrays.concat(List.of(ColumnArrays.nulls(type, 1), constant.value())).flatten());
            }
        }
    }

    @Override
    public ColumnArray decode(int offset, RowMask mask)
    {
        int[] rows = mask.toRows();
        if (rows.length == 0) {
            return ColumnArrays.nulls(type, 0);
        }
        int first = rows[0];
        for (int i = 0; i < rows.length; i++) {
            rows[i] -= first;
        }
        return decode(offset + first, rows[rows.length - 1] + 1).take(rows);
    }

    @Override
    public void refine(ValuePredicate predicate, int offset, RowMask mask)
    {
        ColumnArray values = decode(offset, mask.length());
        if (payload instanceof Payload.Dictionary && values instanceof DictionaryArray coded) {
            RowMask passing = passingEntries.computeIfAbsent(predicate, _ -> predicate.matches(coded.dictionary()));
            mask.retain(Bitmaps.take(passing.words(), coded.codes()));
            return;
        }
        predicate.refine(values, mask);
    }

    @Override
    public String describe()
    {
        return encoding.name().toLowerCase(Locale.ROOT);
    }

    /// Includes the stored bytes, which values are read from as they are needed.
    @Override
    public long retainedBytes()
    {
        return storedBytes + sizeOf(validity) + sizeOf(valuesBefore) + payload.retainedBytes();
    }
}
