package io.qfc.format.compute.aggregate;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.Arrays;

import static io.airlift.slice.SizeOf.sizeOf;

/// Sums of floats of either width, kept as doubles. Like any parallel sum, their last digits depend on the order of rows.
final class FloatSums
        implements Accumulator
{
    private final boolean single;
    private double[] sums = {};

    FloatSums(DataType type)
    {
        this.single = type == DataType.Primitive.FLOAT32;
    }

    @Override
    public void grow(int capacity)
    {
        sums = Arrays.copyOf(sums, capacity);
    }

    @Override
    public void add(int[] groups, ColumnArray values)
    {
        double[] totals = sums;
        long[] bits = doubleBits(values);
        for (int row = 0; row < groups.length; row++) {
            totals[groups[row]] += Double.longBitsToDouble(bits[row]);
        }
    }

    @Override
    public void add(int group, ColumnArray values)
    {
        double total = sums[group];
        for (long bits : doubleBits(values)) {
            total += Double.longBitsToDouble(bits);
        }
        sums[group] = total;
    }

    private static long[] doubleBits(ColumnArray values)
    {
        IntegerArray flat = (IntegerArray) values.flatten();
        if (!(flat instanceof IntArray floats)) {
            return flat.toLongs();
        }
        int[] narrow = floats.values();
        long[] bits = new long[narrow.length];
        for (int row = 0; row < bits.length; row++) {
            bits[row] = Double.doubleToRawLongBits(Float.intBitsToFloat(narrow[row]));
        }
        return bits;
    }

    @Override
    public void add(int group, ColumnStatistics statistics)
    {
        throw new IllegalArgumentException("statistics hold no sums of floats");
    }

    @Override
    public void merge(Accumulator other, int[] groups)
    {
        double[] parts = ((FloatSums) other).sums;
        for (int i = 0; i < groups.length; i++) {
            sums[groups[i]] += parts[i];
        }
    }

    @Override
    public FlatArray results(AggregateKind kind, int first, long[] counts)
    {
        long[] bits = new long[counts.length];
        for (int i = 0; i < counts.length; i++) {
            double result = kind == AggregateKind.SUM ? sums[first + i] : sums[first + i] / counts[i];
            bits[i] = single ? Float.floatToRawIntBits((float) result) : Double.doubleToRawLongBits(result);
        }
        return IntegerArray.of(single ? PhysicalType.INT : PhysicalType.LONG, bits, null);
    }

    @Override
    public long retainedBytes()
    {
        return sizeOf(sums);
    }
}
