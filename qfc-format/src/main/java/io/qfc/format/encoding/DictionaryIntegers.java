package io.qfc.format.encoding;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.expression.LongRanges;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.schema.DataType;
import org.jspecify.annotations.Nullable;

import static io.airlift.slice.SizeOf.sizeOf;
import static java.util.Objects.checkFromIndexSize;

/// Reads numbers in the [DictionaryEncoding]. Those of eight bytes decode to codes, if the dictionary is small.
final class DictionaryIntegers
        extends EncodedIntegers
{
    /// Trino works on a dictionary's entries only if they are fewer than the rows of a page.
    private static final int MAX_SHARED_ENTRIES = 4096;

    private final DictionaryCodes codes;
    private final EncodedIntegers entries;
    private int @Nullable [] intEntries;
    private @Nullable LongArray longEntries;

    DictionaryIntegers(DataType type, DictionaryCodes codes, EncodedIntegers entries)
    {
        super(type, codes.stored().length());
        this.codes = codes;
        this.entries = entries;
    }

    @Override
    void read(int offset, int count, int[] target)
    {
        if (intEntries == null) {
            intEntries = entries.ints(0, entries.length());
        }
        int[] table = intEntries;
        codes.stored().read(offset, count, target);
        codes.check(target, count);
        for (int i = 0; i < count; i++) {
            target[i] = table[target[i]];
        }
    }

    @Override
    void read(int offset, int count, long[] target)
    {
        long[] table = longEntries().values();
        int[] rows = codes.check(codes.stored().borrowInts(offset, count), count);
        for (int i = 0; i < count; i++) {
            target[i] = table[rows[i]];
        }
    }

    @Override
    ColumnArray decodeLongs(int offset, int count)
    {
        if (entries.length() > Math.min(MAX_SHARED_ENTRIES, count)) {
            return super.decodeLongs(offset, count);
        }
        return new DictionaryArray(codes.check(codes.stored().ints(offset, count), count), longEntries());
    }

    private LongArray longEntries()
    {
        if (longEntries == null) {
            longEntries = new LongArray(entries.longs(0, entries.length()), null);
        }
        return longEntries;
    }

    @Override
    long get(int row)
    {
        return entries.get(codes.get(row));
    }

    @Override
    boolean isRun(int offset, int count)
    {
        return codes.stored().isRun(offset, count);
    }

    @Override
    void refine(LongRanges ranges, int offset, RowMask mask)
    {
        codes.refine(ranges, passing -> entries.refine(ranges, 0, passing), offset, mask);
    }

    @Override
    public void refine(ValuePredicate predicate, int offset, RowMask mask)
    {
        checkFromIndexSize(offset, mask.length(), length());
        codes.refine(predicate, passing -> entries.refine(predicate, 0, passing), offset, mask);
    }

    @Override
    public String describe()
    {
        return EncodingId.DICTIONARY.describe(codes.stored(), entries);
    }

    @Override
    long partBytes()
    {
        return codes.retainedBytes() + entries.retainedBytes() + sizeOf(intEntries) + (longEntries == null ? 0 : longEntries.retainedBytes());
    }
}
