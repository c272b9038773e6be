package io.qfc.format.summary;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.compute.aggregate.ExactSumAccumulator;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;

import java.math.BigInteger;
import java.util.Optional;

/// A sum of integers or unscaled decimals, which is kept by an [ExactSumAccumulator] as its only group.
/// Only the final value must fit the type, so the order of the rows never matters.
///
/// `body := blob sum (big-endian two's complement, 1 to 32 bytes)`
final class IntegerSumSummary
        extends Summary
        implements Input.Values, Readout.Value
{
    private static final int MAX_BYTES = 32;

    private final DataType valueType;
    private final ExactSumAccumulator accumulator;

    IntegerSumSummary(SummaryFactory factory, DataType valueType)
    {
        super(factory);
        this.valueType = valueType;
        accumulator = new ExactSumAccumulator(valueType);
        accumulator.grow(1);
    }

    @Override
    public void add(Scalar value)
    {
        accumulator.addValue(0, value);
    }

    void addTotal(BigInteger total)
    {
        accumulator.addTotal(0, total);
    }

    private BigInteger sum()
    {
        return accumulator.total(0);
    }

    @Override
    public Optional<Scalar> value()
    {
        BigInteger sum = sum();
        if (valueType instanceof DataType.Decimal decimal ? !StateValues.fits(sum, decimal) : sum.bitLength() >= Long.SIZE) {
            throw overflow();
        }
        return Optional.of(valueType.physicalType() == PhysicalType.WIDE
                ? new Scalar.Wide(sum.shiftRight(Long.SIZE).longValue(), sum.longValue())
                : Scalar.of(sum.longValue()));
    }

    private ArithmeticException overflow()
    {
        return new ArithmeticException("the sum does not fit " + valueType);
    }

    @Override
    public long retainedBytes()
    {
        return BASE_BYTES;
    }

    @Override
    void absorb(Summary other)
    {
        addTotal(((IntegerSumSummary) other).sum());
    }

    @Override
    void write(ByteWriter output)
    {
        byte[] bytes = sum().toByteArray();
        if (bytes.length > MAX_BYTES) {
            throw overflow();
        }
        output.writeBlob(Slices.wrappedBuffer(bytes));
    }

    @Override
    void read(ByteReader input)
    {
        Slice bytes = input.readSlice(input.readCount("the length of a sum", MAX_BYTES));
        StateValues.expect(bytes.length() > 0, "a sum has no bytes");
        addTotal(new BigInteger(bytes.getBytes()));
    }
}
