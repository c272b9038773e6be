package io.qfc.format.encoding;

import io.airlift.slice.Slices;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.WideArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;

import java.util.Optional;

import static java.util.Objects.checkFromIndexSize;

/// Wide values as two streams of numbers: `int64 array highs | int64 array lows`.
final class HalvesEncoding
        extends StandardEncoding
{
    private static final double NANOS_PER_ROW = 0.7;

    HalvesEncoding()
    {
        super(EncodingId.HALVES);
    }

    @Override
    public boolean supports(DataType type)
    {
        return type.physicalType() == PhysicalType.WIDE;
    }

    @Override
    public EncodedArray open(StoredArray stored)
    {
        return new StoredHalves(stored.openIntegers(DataType.Primitive.INT64, stored.length()), stored.openIntegers(DataType.Primitive.INT64, stored.length()));
    }

    @Override
    public Optional<Proposal> propose(EncodingInput input)
    {
        if (!input.isCompressible() || input.hasNulls()) {
            return Optional.empty();
        }
        WideArray values = (WideArray) input.values();
        long[] highs = new long[values.length()];
        long[] lows = new long[values.length()];
        for (int row = 0; row < highs.length; row++) {
            highs[row] = values.high(row);
            lows[row] = values.low(row);
        }
        return Optional.of(Proposal.of(Slices.EMPTY_SLICE, NANOS_PER_ROW * highs.length)
                .then(input.planChild(DataType.Primitive.INT64, new LongArray(highs, null)))
                .then(input.planChild(DataType.Primitive.INT64, new LongArray(lows, null))));
    }

    private record StoredHalves(EncodedIntegers highs, EncodedIntegers lows)
            implements EncodedArray
    {
        @Override
        public int length()
        {
            return highs.length();
        }

        @Override
        public ColumnArray decode(int offset, int count)
        {
            checkFromIndexSize(offset, count, length());
            if (count > 0 && highs.isRun(offset, count) && lows.isRun(offset, count)) {
                return new ConstantArray(new WideArray(new long[] {highs.get(offset), lows.get(offset)}, null), count);
            }
            return interleave(highs.borrowLongs(offset, count), lows.borrowLongs(offset, count), count);
        }

        @Override
        public ColumnArray decode(int offset, RowMask mask)
        {
            checkFromIndexSize(offset, mask.length(), length());
            if (mask.isFull()) {
                return decode(offset, mask.length());
            }
            if (Selections.isSparse(mask.count(), mask.length())) {
                return interleave(highs.longs(offset, mask), lows.longs(offset, mask), mask.count());
            }

            long[] allHighs = highs.borrowLongs(offset, mask.length());
            long[] allLows = lows.borrowLongs(offset, mask.length());
            int[] rows = mask.toRows();
            long[] values = new long[2 * rows.length];
            for (int i = 0; i < rows.length; i++) {
                values[2 * i] = allHighs[rows[i]];
                values[2 * i + 1] = allLows[rows[i]];
            }
            return new WideArray(values, null);
        }

        private static WideArray interleave(long[] highs, long[] lows, int count)
        {
            long[] values = new long[2 * count];
            for (int row = 0; row < count; row++) {
                values[2 * row] = highs[row];
                values[2 * row + 1] = lows[row];
            }
            return new WideArray(values, null);
        }

        @Override
        public String describe()
        {
            return EncodingId.HALVES.describe(highs, lows);
        }

        @Override
        public long retainedBytes()
        {
            return highs.retainedBytes() + lows.retainedBytes();
        }
    }
}
