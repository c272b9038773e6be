package io.qfc.format.encoding;

import io.qfc.format.array.IntArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.schema.DataType;

import java.util.Arrays;
import java.util.Optional;

/// Adaptive lossless floating point: floats that began as decimals are stored as their digits.
/// Rows that would not come back bit for bit, such as NaN and negative zero, are exceptions.
///
/// ```text
/// uvar exponent | uvar factor | array digits
/// uvar exceptionCount | int32 array rows[exceptionCount], ascending | array bits[exceptionCount]
/// ```
final class AlpEncoding
        extends StandardEncoding
{
    private static final double NANOS_PER_ROW = 0.2;
    private static final double NANOS_PER_EXCEPTION = 2;

    AlpEncoding()
    {
        super(EncodingId.ALP);
    }

    @Override
    public boolean supports(DataType type)
    {
        return type == DataType.Primitive.FLOAT32 || type == DataType.Primitive.FLOAT64;
    }

    @Override
    public EncodedArray open(StoredArray stored)
    {
        DataType integers = integerType(stored.type());
        int exponent = stored.body().readCount("a decimal exponent", AlpScale.MAX_EXPONENT);
        AlpScale scale = new AlpScale(stored.type() == DataType.Primitive.FLOAT64, exponent, stored.body().readCount("a decimal factor", exponent));
        EncodedIntegers digits = stored.openIntegers(integers, stored.length());
        int exceptionCount = stored.body().readCount("the number of exceptions", stored.length());
        EncodedIntegers rows = stored.openIntegers(DataType.Primitive.INT32, exceptionCount);
        return new AlpFloats(stored.type(), scale, digits, rows, stored.openIntegers(integers, exceptionCount));
    }

    @Override
    public Optional<Proposal> propose(EncodingInput input)
    {
        if (!input.isCompressible() || input.hasNulls()) {
            return Optional.empty();
        }
        long[] sample = ((IntegerArray) input.sample()).toLongs();
        AlpScale scale = AlpScale.choose(input.type() == DataType.Primitive.FLOAT64, sample);
        if (scale.countExceptions(sample) > sample.length / 2) {
            return Optional.empty();
        }

        long[] bits = input.integers();
        long[] digits = new long[bits.length];
        RowMask exceptions = RowMask.none(bits.length);
        // An exception repeats its neighbour's digits, so that it widens no block.
        long previous = Arrays.stream(sample).filter(scale::isExact).map(scale::toDigits).findFirst().orElseThrow();
        for (int row = 0; row < bits.length; row++) {
            long candidate = scale.toDigits(bits[row]);
            if (scale.toBits(candidate) == bits[row]) {
                previous = candidate;
            }
            else {
                exceptions.add(row);
            }
            digits[row] = previous;
        }

        DataType integers = integerType(input.type());
        int[] rows = exceptions.toRows();
        return Optional.of(Proposal.ofVarint(scale.exponent(), NANOS_PER_ROW * bits.length)
                .then(Proposal.ofVarint(scale.factor(), 0))
                .then(input.planChild(integers, IntegerArray.of(integers.physicalType(), digits, null)))
                .then(Proposal.ofVarint(rows.length, NANOS_PER_EXCEPTION * rows.length))
                .then(input.planChild(DataType.Primitive.INT32, new IntArray(rows, null)))
                .then(input.planChild(integers, input.values().take(rows))));
    }
}
