package io.qfc.format.summary;

import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

import static com.google.common.base.Preconditions.checkArgument;

/// A Haar wavelet synopsis of a histogram.
///
/// The nodes of a binary tree over the domain are numbered from 1, level by level. A node's coefficient is the
/// count in its left half less that in its right half, so coefficients are integers and merge by addition.
/// Storing keeps the total and the coefficients of most energy, and adds the root of the energy it drops to
/// `error`, which thus bounds the Euclidean distance from the true histogram however often states are merged.
///
/// `body := uvar total | f64 error | counters (by node)`
final class HaarSummary
        extends Summary
        implements Input.Values, Readout.RangeCounts
{
    private static final int MAX_PARTIAL_COEFFICIENTS = 1 << 20;

    private final int coefficientCount;
    private final int domain;
    private final Counters coefficients;
    private long total;
    private double error;

    HaarSummary(SummaryFactory factory, int coefficientCount, int domain)
    {
        super(factory);
        this.coefficientCount = coefficientCount;
        this.domain = domain;
        coefficients = new Counters(domain);
    }

    @Override
    public void add(Scalar scalar)
    {
        long value = ((Scalar.Narrow) scalar).value();
        checkArgument(value >= 0 && value < domain, "%s holds values from 0 to %s, but one is %s", type(), domain - 1, value);
        for (int child = domain + (int) value; child > 1; child /= 2) {
            coefficients.add(child / 2, child % 2 == 0 ? 1 : -1);
        }
        total++;
    }

    @Override
    public double rangeCount(long low, long high)
    {
        return low > high ? 0 : Math.clamp(countBelow(endOf(high)) - countBelow(startOf(low)), 0, (double) total);
    }

    /// The total is exact, so a range's count is as accurate as that of the rest of the domain.
    @Override
    public double rangeCountError(long low, long high)
    {
        double width = low > high ? 0 : endOf(high) - startOf(low);
        return error * Math.sqrt(width * (domain - width) / domain);
    }

    private int startOf(long low)
    {
        return Math.clamp(low, 0, domain);
    }

    private int endOf(long high)
    {
        return Math.clamp(high, -1, domain - 1) + 1;
    }

    private double countBelow(int end)
    {
        double count = (double) total * end / domain;
        for (int width = domain; end % width != 0; width /= 2) {
            int offset = end % width;
            count += (double) coefficients.get((domain + end) / width) * Math.min(offset, width - offset) / width;
        }
        return count;
    }

    /// The square of the orthonormal coefficient.
    private double energyOf(int node)
    {
        double coefficient = coefficients.get(node);
        return coefficient * coefficient * Integer.highestOneBit(node) / domain;
    }

    @Override
    public long retainedBytes()
    {
        return BASE_BYTES + coefficients.retainedBytes();
    }

    @Override
    void absorb(Summary other)
    {
        HaarSummary that = (HaarSummary) other;
        total = Math.addExact(total, that.total);
        error += that.error;
        coefficients.addAll(that.coefficients);
    }

    @Override
    void write(ByteWriter output)
    {
        writeLargest(output, coefficientCount - 1);
    }

    @Override
    void writePartial(ByteWriter output)
    {
        writeLargest(output, MAX_PARTIAL_COEFFICIENTS);
    }

    private void writeLargest(ByteWriter output, int limit)
    {
        int[] nodes = coefficients.nonZeroIndexes();
        double dropped = 0;
        if (nodes.length > limit) {
            List<Integer> ranked = Arrays.stream(nodes).boxed().sorted(Comparator.comparingDouble(this::energyOf).reversed()).toList();
            nodes = ranked.stream().limit(limit).mapToInt(Integer::intValue).sorted().toArray();
            dropped = ranked.stream().skip(limit).mapToDouble(this::energyOf).sum();
        }
        output.writeVarint(total);
        StateValues.writeDouble(output, error + Math.sqrt(dropped));
        coefficients.write(output, nodes);
    }

    @Override
    void read(ByteReader input)
    {
        total = input.readLongCount("the number of values", Long.MAX_VALUE);
        error = StateValues.readDouble(input);
        coefficients.read(input, -total, total);
        StateValues.expect(error >= 0 && coefficients.get(0) == 0, "a wavelet has a negative error or a coefficient for no node");
    }
}
