package io.qfc.format.encoding;

import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.ListArray;
import io.qfc.format.array.StructArray;
import io.qfc.format.array.WideArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;

import static com.google.common.base.Preconditions.checkArgument;
import static io.airlift.slice.SizeOf.sizeOf;

/// Numbers the distinct values of a scalar type in order of first appearance. Values are the same
/// when their bits are, and null is an entry like any other. For use by one thread.
public final class DictionaryBuilder
{
    private static final int UNSEEN = -1;

    private final PhysicalType type;
    private final EntryTable table;
    private int nullCode = UNSEEN;
    /// The dictionary of the last [DictionaryArray] added, and our code for each of its entries.
    private @Nullable FlatArray source;
    private int[] sourceCodes = {};

    private DictionaryBuilder(PhysicalType type)
    {
        this.type = type;
        this.table = new EntryTable(type == PhysicalType.BINARY);
    }

    public static DictionaryBuilder of(DataType type)
    {
        checkArgument(StandardEncoding.isScalar(type), "%s is not a scalar type", type);
        return new DictionaryBuilder(type.physicalType());
    }

    /// Adds the values that are new and returns the code of every row, in a new buffer.
    public int[] add(ColumnArray array)
    {
        checkArgument(array.physicalType() == type, "a dictionary of %s cannot hold %s", type, array.physicalType());
        int[] codes = new int[array.length()];
        switch (array) {
            case ConstantArray constant -> Arrays.fill(codes, codes.length == 0 ? 0 : add(constant.value(), 0));
            case DictionaryArray coded -> addCoded(coded, codes);
            case BinaryArray text when !text.mayHaveNulls() -> table.addAll(text.data(), text.offsets(), codes);
            case IntegerArray integers when !integers.mayHaveNulls() -> table.addAll(integers.toLongs(), codes);
            case FlatArray flat -> Arrays.setAll(codes, row -> add(flat, row));
        }
        return codes;
    }

    private void addCoded(DictionaryArray coded, int[] codes)
    {
        FlatArray dictionary = coded.dictionary();
        if (dictionary != source) {
            source = dictionary;
            sourceCodes = new int[dictionary.length()];
            Arrays.fill(sourceCodes, UNSEEN);
        }
        int[] entries = coded.codes();
        int[] known = sourceCodes;
        for (int row = 0; row < codes.length; row++) {
            int entry = entries[row];
            if (known[entry] == UNSEEN) {
                known[entry] = add(dictionary, entry);
            }
            codes[row] = known[entry];
        }
    }

    private int add(FlatArray values, int row)
    {
        if (values.isNull(row)) {
            if (nullCode == UNSEEN) {
                nullCode = table.addPlaceholder();
            }
            return nullCode;
        }
        return switch (values) {
            case IntegerArray integers -> table.add(integers.get(row), 0);
            case WideArray wide -> table.add(wide.high(row), wide.low(row));
            case BinaryArray text -> table.add(text.data(), text.offsets()[row], text.valueLength(row));
            case ListArray _, StructArray _ -> throw new IllegalArgumentException("nested values have no dictionary");
        };
    }

    /// The number of entries.
    public int size()
    {
        return table.size();
    }

    /// The [ColumnArray#valueBytes] of the entries.
    public long valueBytes()
    {
        return (long) size() * SlotBudget.slotBytes(type) + table.textBytes();
    }

    public long retainedBytes()
    {
        return table.retainedBytes() + sizeOf(sourceCodes) + (source == null ? 0 : source.retainedBytes());
    }

    /// A copy of the entries so far, in order of their codes.
    public FlatArray build()
    {
        long[] validity = null;
        if (nullCode != UNSEEN) {
            validity = Bitmaps.full(size());
            Bitmaps.clear(validity, nullCode);
        }
        return table.toArray(type).withValidity(validity);
    }
}
