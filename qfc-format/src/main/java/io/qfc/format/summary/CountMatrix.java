package io.qfc.format.summary;

import com.google.common.math.LongMath;
import com.google.common.math.Quantiles;
import com.google.common.primitives.Longs;
import io.airlift.slice.XxHash64;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;

import java.util.Arrays;

/// Count-Min or Count-Sketch counters: `depth` rows of `width` in each of some cells. A plain sketch is cell 0; Hydra has many.
///
/// In row `r` a key hashes to `h = xxHash64(seed r, key)`, and counts in column `h * width >> 64`.
/// Count-Sketch counts down if `h` is odd.
///
/// `matrix := uvar total | counters (cell by cell, row by row)`
final class CountMatrix
{
    private final int width;
    private final int depth;
    private final boolean signed;
    private final Counters counters;
    private long total;

    private CountMatrix(int width, int depth, int cells, boolean signed)
    {
        this.width = width;
        this.depth = depth;
        this.signed = signed;
        counters = new Counters(width * depth * cells);
    }

    static CountMatrix countMin(int width, int depth, int cells)
    {
        return new CountMatrix(width, depth, cells, false);
    }

    static CountMatrix countSketch(int width, int depth, int cells)
    {
        return new CountMatrix(width, depth, cells, true);
    }

    /// Maps a hash evenly to a number below `range`, by its high bits.
    static int reduce(long hash, int range)
    {
        return (int) Math.unsignedMultiplyHigh(hash, range);
    }

    void add(int cell, long key)
    {
        for (int row = 0; row < depth; row++) {
            long hash = XxHash64.hash(row, key);
            counters.add(indexOf(cell, row, hash), signOf(hash));
        }
        total++;
    }

    /// Count-Sketch's estimate may be negative.
    long estimate(int cell, long key)
    {
        long[] estimates = new long[depth];
        for (int row = 0; row < depth; row++) {
            long hash = XxHash64.hash(row, key);
            estimates[row] = counters.get(indexOf(cell, row, hash)) * signOf(hash);
        }
        return combine(estimates);
    }

    /// The best of independent estimates: the least for Count-Min, which never undercounts, and otherwise the median.
    long combine(long[] estimates)
    {
        if (!signed) {
            return Longs.min(estimates);
        }
        Arrays.sort(estimates);
        return LongMath.mean(estimates[(estimates.length - 1) / 2], estimates[estimates.length / 2]);
    }

    /// The sum of the squared frequencies, for a Count-Sketch of one cell.
    double secondMoment()
    {
        double[] sums = new double[depth];
        for (int index : counters.nonZeroIndexes()) {
            double value = counters.get(index);
            sums[index / width] += value * value;
        }
        return Quantiles.median().computeInPlace(sums);
    }

    private int indexOf(int cell, int row, long hash)
    {
        return (cell * depth + row) * width + reduce(hash, width);
    }

    private long signOf(long hash)
    {
        return signed ? 1 - 2 * (hash & 1) : 1;
    }

    /// The number of keys added.
    long total()
    {
        return total;
    }

    long retainedBytes()
    {
        return counters.retainedBytes();
    }

    void merge(CountMatrix other)
    {
        total = Math.addExact(total, other.total);
        counters.addAll(other.counters);
    }

    void write(ByteWriter output)
    {
        output.writeVarint(total);
        counters.write(output, counters.nonZeroIndexes());
    }

    void read(ByteReader input)
    {
        total = input.readLongCount("the number of items", Long.MAX_VALUE);
        counters.read(input, signed ? -total : 0, total);
    }
}
