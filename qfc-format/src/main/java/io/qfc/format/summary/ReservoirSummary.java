package io.qfc.format.summary;

import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.schema.DataType;
import org.apache.datasketches.sampling.ReservoirItemsSketch;
import org.apache.datasketches.sampling.ReservoirItemsUnion;

import java.util.ArrayList;
import java.util.List;

/// A DataSketches reservoir: every row has the same chance of being in the sample.
///
/// `body := uvar rows | scalar[min(rows, size)]`
final class ReservoirSummary
        extends Summary
        implements Input.Values, Readout.Sample
{
    /// The most that the library counts.
    private static final long MAX_ROWS = (1L << 48) - 1;

    private final int size;
    private final DataType itemType;
    private final ReservoirItemsUnion<Scalar> union;
    private long rows;
    /// The memory that all rows would take; the sample is taken to hold its share.
    private double rowBytes;

    ReservoirSummary(SummaryFactory factory, int size, DataType itemType)
    {
        super(factory);
        this.size = size;
        this.itemType = itemType;
        union = ReservoirItemsUnion.newInstance(size);
    }

    @Override
    public void add(Scalar value)
    {
        Scalar item = StateValues.detach(value);
        union.update(item);
        rows++;
        rowBytes += StateValues.scalarBytes(item);
    }

    @Override
    public List<Scalar> sample()
    {
        if (rows == 0) {
            return List.of();
        }
        ReservoirItemsSketch<Scalar> sketch = union.getResult();
        return List.of(sketch.getSamples(Scalar.class));
    }

    @Override
    public long retainedBytes()
    {
        return BASE_BYTES + (long) (rows <= size ? rowBytes : rowBytes / rows * size);
    }

    @Override
    void absorb(Summary other)
    {
        ReservoirSummary that = (ReservoirSummary) other;
        if (rows + that.rows > MAX_ROWS) {
            throw new ArithmeticException("%s samples at most %s rows".formatted(type(), MAX_ROWS));
        }
        addSample(that.sample(), that.rows);
    }

    private void addSample(List<Scalar> sample, long sampledRows)
    {
        if (sampledRows > 0) {
            union.update(sampledRows, size, new ArrayList<>(sample));
            rows += sampledRows;
            rowBytes += sample.stream().mapToLong(StateValues::scalarBytes).average().orElseThrow() * sampledRows;
        }
    }

    @Override
    void write(ByteWriter output)
    {
        output.writeVarint(rows);
        sample().forEach(item -> StateValues.writeScalar(output, item));
    }

    @Override
    void read(ByteReader input)
    {
        long sampledRows = input.readLongCount("the number of rows", MAX_ROWS);
        List<Scalar> sample = new ArrayList<>();
        while (sample.size() < Math.min(sampledRows, size)) {
            sample.add(StateValues.readScalar(input, itemType));
        }
        addSample(sample, sampledRows);
    }
}
