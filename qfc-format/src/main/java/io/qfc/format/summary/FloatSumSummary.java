package io.qfc.format.summary;

import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;

import java.util.Optional;

/// A sum in floating point, which rounds as SQL's does.
///
/// `body := f64 sum`
final class FloatSumSummary
        extends Summary
        implements Input.Values, Readout.Value
{
    private double sum;

    FloatSumSummary(SummaryFactory factory)
    {
        super(factory);
    }

    @Override
    public void add(Scalar value)
    {
        sum += Double.longBitsToDouble(((Scalar.Narrow) value).value());
    }

    @Override
    public Optional<Scalar> value()
    {
        return Optional.of(StateValues.toScalar(sum));
    }

    @Override
    public long retainedBytes()
    {
        return BASE_BYTES;
    }

    @Override
    void absorb(Summary other)
    {
        sum += ((FloatSumSummary) other).sum;
    }

    @Override
    void write(ByteWriter output)
    {
        StateValues.writeDouble(output, sum);
    }

    @Override
    void read(ByteReader input)
    {
        sum = StateValues.readDouble(input);
    }
}
