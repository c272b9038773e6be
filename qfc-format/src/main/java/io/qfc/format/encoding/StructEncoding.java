package io.qfc.format.encoding;

import com.google.common.collect.Lists;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.StructArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;
import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static java.util.Objects.checkFromIndexSize;

/// Structs: `validity | array member...`. Every member has a row for each struct, null where the struct is.
final class StructEncoding
        extends StandardEncoding
{
    StructEncoding()
    {
        super(EncodingId.STRUCT);
    }

    @Override
    public boolean supports(DataType type)
    {
        return type.physicalType() == PhysicalType.STRUCT;
    }

    @Override
    public EncodedArray open(StoredArray stored)
    {
        Validity validity = Validity.open(stored);
        List<EncodedArray> members = new ArrayList<>();
        for (DataType member : stored.type().children()) {
            members.add(stored.openNested(member, stored.length()));
        }
        return new StoredStructs(stored.length(), validity, members);
    }

    @Override
    public Optional<Proposal> propose(EncodingInput input)
    {
        List<DataType> types = input.type().children();
        List<ColumnArray> members = ((StructArray) input.values()).members();
        checkArgument(members.size() == types.size(), "%s members cannot hold %s", members.size(), input.type());
        List<Proposal> parts = new ArrayList<>();
        parts.add(Validity.plan(input));
        for (int member = 0; member < members.size(); member++) {
            parts.add(input.planNested(types.get(member), members.get(member)));
        }
        // Chaining thousands of members with `then` would nest as many calls.
        return Optional.of(new Proposal(
                parts.stream().mapToLong(Proposal::bytes).sum(),
                parts.stream().mapToDouble(Proposal::decodeNanos).sum(),
                output -> parts.forEach(part -> part.writer().accept(output))));
    }

    private record StoredStructs(int length, Validity validity, List<EncodedArray> members)
            implements EncodedArray
    {
        @Override
        public ColumnArray decode(int offset, int count)
        {
            checkFromIndexSize(offset, count, length);
            return checked(new StructArray(count, Lists.transform(members, member -> member.decode(offset, count)), validity.slice(offset, count)));
        }

        @Override
        public ColumnArray decode(int offset, RowMask mask)
        {
            checkFromIndexSize(offset, mask.length(), length);
            return checked(new StructArray(mask.count(), Lists.transform(members, member -> member.decode(offset, mask)), validity.select(offset, mask)));
        }

        private static StructArray checked(StructArray structs)
        {
            if (structs.mayHaveNulls()) {
                int[] nullRows = IntStream.range(0, structs.length()).filter(structs::isNull).toArray();
                for (ColumnArray member : structs.members()) {
                    if (!Arrays.stream(nullRows).allMatch(member::isNull)) {
                        throw corrupt("a null struct has a member that is not null");
                    }
                }
            }
            return structs;
        }

        @Override
        public String describe()
        {
            return EncodingId.STRUCT.describe(members.toArray(EncodedArray[]::new));
        }

        @Override
        public long retainedBytes()
        {
            return validity.retainedBytes() + members.stream().mapToLong(EncodedArray::retainedBytes).sum();
        }
    }
}
