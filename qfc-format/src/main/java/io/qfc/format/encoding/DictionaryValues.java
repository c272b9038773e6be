package io.qfc.format.encoding;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.schema.PhysicalType;
import org.jspecify.annotations.Nullable;

import static java.util.Objects.checkFromIndexSize;

/// Reads byte strings and wide values in the [DictionaryEncoding]. Strings decode to codes over one
/// dictionary object, and wide values decode flat.
final class DictionaryValues
        implements EncodedArray
{
    private final DictionaryCodes codes;
    private final EncodedArray entries;
    private @Nullable FlatArray dictionary;

    DictionaryValues(DictionaryCodes codes, EncodedArray entries)
    {
        this.codes = codes;
        this.entries = entries;
    }

    @Override
    public int length()
    {
        return codes.stored().length();
    }

    @Override
    public ColumnArray decode(int offset, int count)
    {
        return lookUp(codes.stored().decode(offset, count));
    }

    @Override
    public ColumnArray decode(int offset, RowMask mask)
    {
        return lookUp(codes.stored().decode(offset, mask));
    }

    private ColumnArray lookUp(ColumnArray rows)
    {
        if (rows instanceof ConstantArray run) {
            return new ConstantArray(dictionary().take(checked(run.value())), run.length());
        }
        DictionaryArray coded = new DictionaryArray(checked(rows), dictionary());
        return coded.physicalType() == PhysicalType.BINARY ? coded : coded.flatten();
    }

    private int[] checked(ColumnArray rows)
    {
        return codes.check(((IntArray) rows).values(), rows.length());
    }

    private FlatArray dictionary()
    {
        if (dictionary == null) {
            dictionary = Expansion.flatten(entries.decode(0, entries.length()));
        }
        return dictionary;
    }

    @Override
    public void refine(ValuePredicate predicate, int offset, RowMask mask)
    {
        checkFromIndexSize(offset, mask.length(), length());
        codes.refine(predicate, passing -> predicate.refineFlat(dictionary(), passing), offset, mask);
    }

    @Override
    public String describe()
    {
        return EncodingId.DICTIONARY.describe(codes.stored(), entries);
    }

    @Override
    public long retainedBytes()
    {
        return codes.retainedBytes() + entries.retainedBytes() + (dictionary == null ? 0 : dictionary.retainedBytes());
    }
}
