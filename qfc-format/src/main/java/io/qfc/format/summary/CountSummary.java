package io.qfc.format.summary;

import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;

import java.util.Optional;

/// `body := uvar count`
final class CountSummary
        extends Summary
        implements Input.Rows, Readout.Value
{
    private long count;

    CountSummary(SummaryFactory factory)
    {
        super(factory);
    }

    @Override
    public void addRow()
    {
        count++;
    }

    void addRows(long rows)
    {
        count = Math.addExact(count, rows);
    }

    @Override
    public Optional<Scalar> value()
    {
        return Optional.of(Scalar.of(count));
    }

    @Override
    public long retainedBytes()
    {
        return BASE_BYTES;
    }

    @Override
    void absorb(Summary other)
    {
        addRows(((CountSummary) other).count);
    }

    @Override
    void write(ByteWriter output)
    {
        output.writeVarint(count);
    }

    @Override
    void read(ByteReader input)
    {
        count = input.readLongCount("a count", Long.MAX_VALUE);
    }
}
