package io.qfc.format.summary;

import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.compute.aggregate.ScalarAccumulator;
import io.qfc.format.compute.aggregate.Sum;
import io.qfc.format.schema.DataType;

import java.util.Optional;

/// A sum in floating point, which is kept by the accumulator of [Sum] as its only group.
///
/// `body := f64 sum`
final class FloatSumSummary
        extends Summary
        implements Input.Values, Readout.Value
{
    private final ScalarAccumulator sum = new Sum(DataType.Primitive.FLOAT64).newAccumulator();

    FloatSumSummary(SummaryFactory factory)
    {
        super(factory);
        sum.grow(1);
    }

    @Override
    public void add(Scalar value)
    {
        sum.addValue(0, value);
    }

    @Override
    public Optional<Scalar> value()
    {
        return Optional.of(sum.value(0));
    }

    @Override
    public long retainedBytes()
    {
        return BASE_BYTES;
    }

    @Override
    void absorb(Summary other)
    {
        add(((FloatSumSummary) other).sum.value(0));
    }

    @Override
    void write(ByteWriter output)
    {
        StateValues.writeScalar(output, sum.value(0));
    }

    @Override
    void read(ByteReader input)
    {
        add(StateValues.readScalar(input, DataType.Primitive.FLOAT64));
    }
}
