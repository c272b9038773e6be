package io.qfc.format.summary;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;

import java.math.BigInteger;
import java.util.Optional;

/// A sum of integers or unscaled decimals. Only the final value must fit the type, so the order of the rows never matters.
///
/// `body := blob sum (big-endian two's complement, 1 to 32 bytes)`
final class IntegerSumSummary
        extends Summary
        implements Input.Values, Readout.Value
{
    private static final int MAX_BYTES = 32;

    private final DataType valueType;
    /// The sum is `small + large`; values go to `small` for as long as it does not overflow.
    private long small;
    private BigInteger large = BigInteger.ZERO;

    IntegerSumSummary(SummaryFactory factory, DataType valueType)
    {
        super(factory);
        this.valueType = valueType;
    }

    @Override
    public void add(Scalar value)
    {
        if (!(value instanceof Scalar.Wide wide)) {
            addSmall(((Scalar.Narrow) value).value());
        }
        else if (wide.high() == wide.low() >> 63) {
            addSmall(wide.low());
        }
        else {
            large = large.add(wide.toBigInteger());
        }
    }

    private void addSmall(long value)
    {
        long sum = small + value;
        if (((small ^ sum) & (value ^ sum)) < 0) {
            large = sum();
            small = value;
        }
        else {
            small = sum;
        }
    }

    private BigInteger sum()
    {
        return large.add(BigInteger.valueOf(small));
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
        large = large.add(((IntegerSumSummary) other).sum());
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
        large = new BigInteger(bytes.getBytes());
    }
}
