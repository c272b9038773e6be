package io.qfc.format.encoding;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.ByteArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.ListArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.ShortArray;
import io.qfc.format.array.StructArray;
import io.qfc.format.array.WideArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;

import java.util.Optional;

/// Values as they are, without nulls. Integers are little-endian, a wide value is `i64 high | i64 low`,
/// and byte strings are `extents | bytes`.
final class PlainEncoding
        extends StandardEncoding
{
    PlainEncoding()
    {
        super(EncodingId.PLAIN);
    }

    @Override
    public boolean supports(DataType type)
    {
        return isScalar(type);
    }

    @Override
    public EncodedArray open(StoredArray stored)
    {
        PhysicalType type = stored.type().physicalType();
        if (type == PhysicalType.BINARY) {
            Extents extents = Extents.open(stored);
            return new PlainText(extents, stored.body().readSlice(extents.total()));
        }
        Slice bytes = stored.body().readSlice((long) SlotBudget.slotBytes(type) * stored.length());
        return type == PhysicalType.WIDE ? new PlainWide(bytes) : new PlainIntegers(stored.type(), stored.length(), bytes);
    }

    @Override
    public Optional<Proposal> propose(EncodingInput input)
    {
        PhysicalType type = input.type().physicalType();
        if (type == PhysicalType.BINARY) {
            return !input.couldWin(input.estimateTextBytes(), 0) || input.hasNulls() ? Optional.empty() : Optional.of(proposeText(input));
        }
        int bytes = SlotBudget.slotBytes(type) * input.length();
        return input.hasNulls() ? Optional.empty() : Optional.of(new Proposal(bytes, 0, output -> output.writeSlice(toBytes(input.values(), bytes))));
    }

    private static Proposal proposeText(EncodingInput input)
    {
        BinaryArray text = (BinaryArray) input.values();
        int[] offsets = text.offsets();
        Expansion.checkText(offsets);
        return Extents.plan(input, offsets).then(Proposal.of(Slices.wrappedBuffer(text.data(), offsets[0], offsets[text.length()] - offsets[0]), 0));
    }

    private static Slice toBytes(FlatArray values, int size)
    {
        Slice bytes = Slices.allocate(size);
        switch (values) {
            case ByteArray array -> bytes.setBytes(0, array.values());
            case ShortArray array -> bytes.setShorts(0, array.values());
            case IntArray array -> bytes.setInts(0, array.values());
            case LongArray array -> bytes.setLongs(0, array.values());
            case WideArray array -> bytes.setLongs(0, array.values());
            case BinaryArray _, ListArray _, StructArray _ -> throw new IllegalArgumentException("values have no fixed width");
        }
        return bytes;
    }
}
