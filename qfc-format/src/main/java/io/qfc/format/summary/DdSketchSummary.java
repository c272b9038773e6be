package io.qfc.format.summary;

import com.datadoghq.sketch.ddsketch.DDSketch;
import com.datadoghq.sketch.ddsketch.mapping.IndexMapping;
import com.datadoghq.sketch.ddsketch.mapping.LogarithmicMapping;
import com.datadoghq.sketch.ddsketch.store.Bin;
import com.datadoghq.sketch.ddsketch.store.PaginatedStore;
import com.datadoghq.sketch.ddsketch.store.Store;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntPredicate;

import static io.qfc.format.summary.StateValues.expect;

/// Quantiles with a bounded relative error in value: counts in bins of logarithmic width, none ever collapsed.
///
/// ```
/// body := uvar zeros | bins negative | bins positive
/// bins := uvar count | (svar index minus the previous index, uvar values)[count] (ascending; the first from 0)
/// ```
final class DdSketchSummary
        extends Summary
        implements Input.Numbers, Readout.Ranks
{
    static final int PAGE_BINS = 128;

    /// The library counts in doubles, which are exact up to here.
    private static final long MAX_COUNT = 1L << 53;

    private final IndexMapping mapping;
    private final Bins negative = new Bins();
    private final Bins positive = new Bins();
    private long zeros;
    private long count;

    DdSketchSummary(SummaryFactory factory, double alpha)
    {
        super(factory);
        mapping = new LogarithmicMapping(alpha);
    }

    @Override
    public void add(double value)
    {
        StateValues.checkFinite(value);
        double magnitude = Math.abs(value);
        if (magnitude > mapping.maxIndexableValue()) {
            throw new IllegalArgumentException("%s holds values up to %s, but one is %s".formatted(type(), mapping.maxIndexableValue(), value));
        }
        if (magnitude > mapping.minIndexableValue()) {
            (value > 0 ? positive : negative).add(mapping.index(magnitude), 1);
        }
        else {
            zeros++;
        }
        count++;
    }

    @Override
    public OptionalDouble quantile(double fraction)
    {
        StateValues.checkFraction(fraction);
        return count == 0 ? OptionalDouble.empty() : OptionalDouble.of(DDSketch.of(mapping, negative.store, positive.store, zeros).getValueAtQuantile(fraction));
    }

    /// Counts the whole bin of `value`.
    @Override
    public OptionalDouble rank(double value)
    {
        StateValues.checkRankable(value);
        if (count == 0) {
            return OptionalDouble.empty();
        }
        double magnitude = Math.min(Math.abs(value), mapping.maxIndexableValue());
        boolean zero = magnitude <= mapping.minIndexableValue();
        int index = zero ? Integer.MIN_VALUE : mapping.index(magnitude);
        double atMost = value < 0 && !zero
                ? negative.countWhere(bin -> bin >= index)
                : negative.countWhere(_ -> true) + zeros + positive.countWhere(bin -> bin <= index);
        return OptionalDouble.of(atMost / count);
    }

    @Override
    public long retainedBytes()
    {
        return BASE_BYTES + negative.retainedBytes() + positive.retainedBytes();
    }

    @Override
    void absorb(Summary other)
    {
        DdSketchSummary that = (DdSketchSummary) other;
        if (count + that.count > MAX_COUNT) {
            throw new ArithmeticException("%s holds at most %s values".formatted(type(), MAX_COUNT));
        }
        that.negative.store.forEach(negative::add);
        that.positive.store.forEach(positive::add);
        zeros += that.zeros;
        count += that.count;
    }

    @Override
    void write(ByteWriter output)
    {
        output.writeVarint(zeros);
        writeBins(output, negative);
        writeBins(output, positive);
    }

    private static void writeBins(ByteWriter output, Bins bins)
    {
        List<Bin> filled = bins.store.getAscendingStream().toList();
        output.writeVarint(filled.size());
        long previous = 0;
        for (Bin bin : filled) {
            output.writeSignedVarint(bin.getIndex() - previous);
            output.writeVarint((long) bin.getCount());
            previous = bin.getIndex();
        }
    }

    @Override
    void read(ByteReader input)
    {
        zeros = input.readLongCount("the number of zeros", MAX_COUNT);
        count = zeros;
        readBins(input, negative);
        readBins(input, positive);
    }

    private void readBins(ByteReader input, Bins bins)
    {
        int lowest = mapping.index(mapping.minIndexableValue());
        int highest = mapping.index(mapping.maxIndexableValue());
        int binCount = input.readCount("the number of bins", input.remaining() / 2);
        long index = 0;
        for (int i = 0; i < binCount; i++) {
            long step = input.readSignedVarint();
            index += step;
            expect((i == 0 || step > 0) && index >= lowest && index <= highest, "a bin is out of order or out of range");
            long values = input.readLongCount("the count of a bin", MAX_COUNT - count);
            expect(values > 0, "a bin is empty");
            bins.add((int) index, values);
            count += values;
        }
    }

    /// A store of the library, with a bound on its memory, which the library does not report.
    private static final class Bins
    {
        private final Store store = new PaginatedStore();
        private int lowest = Integer.MAX_VALUE;
        private int highest = Integer.MIN_VALUE;
        private long additions;

        void add(int index, double values)
        {
            store.add(index, values);
            lowest = Math.min(lowest, index);
            highest = Math.max(highest, index);
            additions++;
        }

        double countWhere(IntPredicate matches)
        {
            return store.getStream().filter(bin -> matches.test(bin.getIndex())).mapToDouble(Bin::getCount).sum();
        }

        long retainedBytes()
        {
            long pageSlots = additions == 0 ? 0 : (highest - lowest) / PAGE_BINS + 2;
            return Long.BYTES * (pageSlots + Math.min(pageSlots, additions) * PAGE_BINS);
        }
    }
}
