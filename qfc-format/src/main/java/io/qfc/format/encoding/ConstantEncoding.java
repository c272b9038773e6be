package io.qfc.format.encoding;

import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.ByteArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.ListArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.ShortArray;
import io.qfc.format.array.StructArray;
import io.qfc.format.array.WideArray;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.schema.DataType;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

import static java.util.Objects.checkFromIndexSize;

/// One value or null in every row: `uvar present (0 or 1) | if present, array value[1]`.
final class ConstantEncoding
        extends StandardEncoding
{
    ConstantEncoding()
    {
        super(EncodingId.CONSTANT);
    }

    @Override
    public boolean supports(DataType type)
    {
        return true;
    }

    @Override
    public EncodedArray open(StoredArray stored)
    {
        boolean present = stored.body().readCount("a constant's presence", 1) == 1;
        return new Repeated(present ? Expansion.flatten(stored.openChild(stored.type(), 1).decode(0, 1)) : ColumnArrays.nulls(stored.type(), 1), stored.length());
    }

    @Override
    public Optional<Proposal> propose(EncodingInput input)
    {
        ColumnArray array = input.array();
        if (array.length() == 0 || !isConstant(array)) {
            return Optional.empty();
        }
        if (array.isNull(0)) {
            return Optional.of(Proposal.ofVarint(0, 0));
        }
        if (array.length() == 1 || !input.mayCascade()) {
            return Optional.empty();
        }
        return Optional.of(Proposal.ofVarint(1, 0).then(input.planChild(input.type(), array.slice(0, 1))));
    }

    private static boolean isConstant(ColumnArray array)
    {
        int last = array.length() - 1;
        return switch (array) {
            case ConstantArray _ -> true;
            case DictionaryArray coded -> Arrays.equals(coded.codes(), 0, last, coded.codes(), 1, last + 1);
            case FlatArray flat when flat.mayHaveNulls() -> flat.nullCount() == flat.length();
            case ByteArray bytes -> Arrays.equals(bytes.values(), 0, last, bytes.values(), 1, last + 1);
            case ShortArray shorts -> Arrays.equals(shorts.values(), 0, last, shorts.values(), 1, last + 1);
            case IntArray ints -> Arrays.equals(ints.values(), 0, last, ints.values(), 1, last + 1);
            case LongArray longs -> Arrays.equals(longs.values(), 0, last, longs.values(), 1, last + 1);
            case WideArray wide -> Arrays.equals(wide.values(), 0, 2 * last, wide.values(), 2, 2 * last + 2);
            case BinaryArray text -> Arrays.equals(text.data(), text.offsets()[0], text.offsets()[last], text.data(), text.offsets()[1], text.offsets()[last + 1])
                    && IntStream.rangeClosed(1, last).allMatch(row -> text.valueLength(row) == text.valueLength(0));
            case ListArray _, StructArray _ -> false;
        };
    }

    record Repeated(FlatArray value, int length)
            implements EncodedArray
    {
        @Override
        public ColumnArray decode(int offset, int count)
        {
            checkFromIndexSize(offset, count, length);
            return new ConstantArray(value, count);
        }

        @Override
        public ColumnArray decode(int offset, RowMask mask)
        {
            checkFromIndexSize(offset, mask.length(), length);
            return new ConstantArray(value, mask.count());
        }

        @Override
        public void refine(ValuePredicate predicate, int offset, RowMask mask)
        {
            predicate.refine(decode(offset, mask.length()), mask);
        }

        @Override
        public String describe()
        {
            return EncodingId.CONSTANT.describe();
        }

        @Override
        public long retainedBytes()
        {
            return value.retainedBytes();
        }
    }
}
