package io.qfc.format.encoding;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.ListArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;

import java.util.Optional;
import java.util.stream.IntStream;

import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static java.util.Objects.checkFromIndexSize;

/// Lists and maps: `validity | extents | array elements`. A null row has no elements.
final class ListEncoding
        extends StandardEncoding
{
    ListEncoding()
    {
        super(EncodingId.LIST);
    }

    @Override
    public boolean supports(DataType type)
    {
        return type.physicalType() == PhysicalType.LIST;
    }

    @Override
    public EncodedArray open(StoredArray stored)
    {
        Validity validity = Validity.open(stored);
        Extents extents = Extents.open(stored);
        return new StoredLists(stored.type() instanceof DataType.MapOf, validity, extents, stored.openNested(stored.type().children().getFirst(), extents.total()));
    }

    @Override
    public Optional<Proposal> propose(EncodingInput input)
    {
        ListArray lists = (ListArray) input.values();
        return Optional.of(Validity.plan(input)
                .then(Extents.plan(input, lists.offsets()))
                .then(input.planNested(input.type().children().getFirst(), lists.elements())));
    }

    private record StoredLists(boolean map, Validity validity, Extents extents, EncodedArray elements)
            implements EncodedArray
    {
        @Override
        public int length()
        {
            return extents.length();
        }

        @Override
        public ColumnArray decode(int offset, int count)
        {
            checkFromIndexSize(offset, count, length());
            int[] offsets = extents.offsets(offset, count, 0);
            return checked(new ListArray(offsets, elements.decode(extents.start(offset), offsets[count]), validity.slice(offset, count)));
        }

        @Override
        public ColumnArray decode(int offset, RowMask mask)
        {
            checkFromIndexSize(offset, mask.length(), length());
            if (mask.isFull()) {
                return decode(offset, mask.length());
            }
            int[] rows = mask.toRows();
            ColumnArray selected = elements.decode(extents.start(offset), extents.items(offset, mask.length(), rows));
            return checked(new ListArray(extents.offsets(offset, rows), selected, validity.select(offset, mask)));
        }

        private ListArray checked(ListArray lists)
        {
            int[] offsets = lists.offsets();
            if (lists.mayHaveNulls() && IntStream.range(0, lists.length()).anyMatch(row -> lists.isNull(row) && offsets[row] != offsets[row + 1])) {
                throw corrupt("a null list has elements");
            }
            if (map) {
                ColumnArray keys = ColumnArrays.member(lists.elements(), 0);
                if (keys.mayHaveNulls() && IntStream.range(0, keys.length()).anyMatch(keys::isNull)) {
                    throw corrupt("a map has a null key");
                }
            }
            return lists;
        }

        @Override
        public String describe()
        {
            return EncodingId.LIST.describe(extents.sizes(), elements);
        }

        @Override
        public long retainedBytes()
        {
            return validity.retainedBytes() + extents.retainedBytes() + elements.retainedBytes();
        }
    }
}
