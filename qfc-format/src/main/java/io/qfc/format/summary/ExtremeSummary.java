package io.qfc.format.summary;

import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.schema.DataType;
import org.jspecify.annotations.Nullable;

import java.util.Optional;

/// A minimum or maximum. As in SQL, it is NaN only if every value is.
///
/// `body := uvar count (0 or 1) | scalar[count]`
final class ExtremeSummary
        extends Summary
        implements Input.Values, Readout.Value
{
    private final DataType valueType;
    private final ValueOrder order;
    private final boolean maximum;
    private @Nullable Scalar extreme;

    ExtremeSummary(SummaryFactory factory, DataType valueType, boolean maximum)
    {
        super(factory);
        this.valueType = valueType;
        this.maximum = maximum;
        order = ValueOrder.of(valueType).orElseThrow();
    }

    @Override
    public void add(Scalar value)
    {
        if (extreme == null || order.isNaN(extreme) || (!order.isNaN(value) && isBeyond(value, extreme))) {
            extreme = StateValues.detach(value);
        }
    }

    private boolean isBeyond(Scalar value, Scalar current)
    {
        int comparison = order.compare(value, current);
        return maximum ? comparison > 0 : comparison < 0;
    }

    @Override
    public Optional<Scalar> value()
    {
        return Optional.ofNullable(extreme);
    }

    @Override
    public long retainedBytes()
    {
        return BASE_BYTES + (extreme == null ? 0 : StateValues.scalarBytes(extreme));
    }

    @Override
    void absorb(Summary other)
    {
        ((ExtremeSummary) other).value().ifPresent(this::add);
    }

    @Override
    void write(ByteWriter output)
    {
        output.writeVarint(extreme == null ? 0 : 1);
        value().ifPresent(value -> StateValues.writeScalar(output, value));
    }

    @Override
    void read(ByteReader input)
    {
        if (input.readCount("the number of extremes", 1) == 1) {
            extreme = StateValues.readScalar(input, valueType);
        }
    }
}
