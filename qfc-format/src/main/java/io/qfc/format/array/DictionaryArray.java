package io.qfc.format.array;

import io.qfc.format.schema.PhysicalType;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;

import static io.airlift.slice.SizeOf.sizeOf;
import static java.util.Objects.checkFromIndexSize;
import static java.util.Objects.requireNonNull;

/// Rows as indexes into a dictionary. Null is an entry like any other. Entries may repeat or be
/// unused. Slices keep the same dictionary object, which lets consumers cache work by identity.
public final class DictionaryArray
        implements ColumnArray
{
    private final int[] codes;
    private final FlatArray dictionary;

    public DictionaryArray(int[] codes, FlatArray dictionary)
    {
        this.codes = requireNonNull(codes, "codes is null");
        this.dictionary = requireNonNull(dictionary, "dictionary is null");
    }

    public int[] codes()
    {
        return codes;
    }

    public FlatArray dictionary()
    {
        return dictionary;
    }

    @Override
    public PhysicalType physicalType()
    {
        return dictionary.physicalType();
    }

    @Override
    public int length()
    {
        return codes.length;
    }

    @Override
    public boolean isNull(int row)
    {
        return dictionary.isNull(codes[row]);
    }

    @Override
    public boolean mayHaveNulls()
    {
        return dictionary.mayHaveNulls();
    }

    @Override
    public DictionaryArray slice(int offset, int length)
    {
        checkFromIndexSize(offset, length, codes.length);
        return length == codes.length ? this : new DictionaryArray(Arrays.copyOfRange(codes, offset, offset + length), dictionary);
    }

    @Override
    public DictionaryArray take(int[] rows)
    {
        return new DictionaryArray(new IntArray(codes, null).take(rows).values(), dictionary);
    }

    @Override
    public FlatArray flatten()
    {
        return dictionary.take(codes);
    }

    @Override
    public long valueBytes(int offset, int length)
    {
        long bytes = 0;
        for (int row = offset; row < offset + length; row++) {
            bytes += dictionary.valueBytes(codes[row], 1);
        }
        return bytes;
    }

    @Override
    public long retainedBytes()
    {
        return sizeOf(codes) + dictionary.retainedBytes();
    }

    @Override
    public @Nullable Scalar scalar(int row)
    {
        return dictionary.scalar(codes[row]);
    }
}
