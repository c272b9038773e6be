package io.qfc.format.summary;

import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.compute.aggregate.MinMax;
import io.qfc.format.compute.aggregate.ScalarAccumulator;
import io.qfc.format.schema.DataType;

import java.util.Optional;

/// A minimum or maximum, which is kept by the accumulator of [MinMax] as its only group.
///
/// `body := uvar count (0 or 1) | scalar[count]`
final class ExtremeSummary
        extends Summary
        implements Input.Values, Readout.Value
{
    private final DataType valueType;
    private final ScalarAccumulator extreme;
    private boolean empty = true;

    ExtremeSummary(SummaryFactory factory, DataType valueType, boolean maximum)
    {
        super(factory);
        this.valueType = valueType;
        extreme = new MinMax(valueType, maximum).newAccumulator();
        extreme.grow(1);
    }

    @Override
    public void add(Scalar value)
    {
        extreme.addValue(0, value);
        empty = false;
    }

    @Override
    public Optional<Scalar> value()
    {
        return empty ? Optional.empty() : Optional.of(extreme.value(0));
    }

    @Override
    public long retainedBytes()
    {
        return BASE_BYTES + extreme.retainedBytes();
    }

    @Override
    void absorb(Summary other)
    {
        ((ExtremeSummary) other).value().ifPresent(this::add);
    }

    @Override
    void write(ByteWriter output)
    {
        output.writeVarint(empty ? 0 : 1);
        value().ifPresent(value -> StateValues.writeScalar(output, value));
    }

    @Override
    void read(ByteReader input)
    {
        if (input.readCount("the number of extremes", 1) == 1) {
            add(StateValues.readScalar(input, valueType));
        }
    }
}
