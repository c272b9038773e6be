package io.qfc.format.encoding;

import io.airlift.slice.Slices;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.encoding.packing.Lanes;
import io.qfc.format.schema.DataType;

import java.util.Arrays;
import java.util.Optional;

import static io.qfc.format.encoding.packing.Lanes.BLOCK_VALUES;

/// Differences between neighbours: `array anchors | array deltas`. Every 1,024th row, from the first, is an
/// anchor and its delta is ignored. Any other row is the one before it plus its delta, wrapping round.
final class DeltaEncoding
        extends StandardEncoding
{
    private static final double NANOS_PER_ROW = 0.4;
    private static final int EXCEPTION_BITS = 24;

    DeltaEncoding()
    {
        super(EncodingId.DELTA);
    }

    @Override
    public boolean supports(DataType type)
    {
        return isInteger(type);
    }

    @Override
    public EncodedArray open(StoredArray stored)
    {
        DataType type = integerType(stored.type());
        EncodedIntegers anchors = stored.openIntegers(type, Math.ceilDiv(stored.length(), BLOCK_VALUES));
        return new DeltaIntegers(stored.type(), anchors, stored.openIntegers(type, stored.length()));
    }

    @Override
    public Optional<Proposal> propose(EncodingInput input)
    {
        double nanos = NANOS_PER_ROW * input.length();
        if (!input.isCompressible() || input.hasNulls() || !input.couldWin(0, nanos) || !input.couldWin(estimateBits(input) * input.length() / Byte.SIZE, nanos)) {
            return Optional.empty();
        }
        long[] values = input.integers();
        long[] deltas = new long[values.length];
        for (int row = 1; row < values.length; row++) {
            deltas[row] = values[row] - values[row - 1];
        }
        deltas[0] = deltas[1];
        long[] anchors = new long[Math.ceilDiv(values.length, BLOCK_VALUES)];
        Arrays.setAll(anchors, block -> values[block * BLOCK_VALUES]);

        DataType type = integerType(input.type());
        return Optional.of(Proposal.of(Slices.EMPTY_SLICE, nanos)
                .then(input.planChild(type, IntegerArray.of(type.physicalType(), anchors, null)))
                .then(input.planChild(type, IntegerArray.of(type.physicalType(), deltas, null))));
    }

    /// The bits for each delta of a sample, if some at one end or both are exceptions.
    private static double estimateBits(EncodingInput input)
    {
        long[] values = input.integers();
        long[] deltas = Arrays.stream(input.sampleRows()).filter(row -> row > 0).mapToLong(row -> values[row] - values[row - 1]).toArray();
        Arrays.sort(deltas);
        long divisor = Divisors.common(deltas, deltas[0]);
        int last = deltas.length - 1;
        double best = Long.SIZE;
        for (int trimmed = 0; trimmed < deltas.length / 4; trimmed = trimmed + trimmed / 2 + 1) {
            double penalty = (double) trimmed / deltas.length * EXCEPTION_BITS;
            long low = deltas[trimmed];
            long high = deltas[last - trimmed];
            best = Math.min(best, Lanes.width(Long.divideUnsigned(high - deltas[0], divisor)) + penalty);
            best = Math.min(best, Lanes.width(Long.divideUnsigned(deltas[last] - low, divisor)) + penalty);
            best = Math.min(best, Lanes.width(Long.divideUnsigned(high - low, divisor)) + 2 * penalty);
        }
        return best;
    }
}
