package io.qfc.format.compute.aggregate;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

import static io.airlift.slice.SizeOf.sizeOf;

/// Sums of floats of either width, kept as doubles. Like any parallel sum, their last digits depend on the order of rows.
final class FloatSumAccumulator
        implements SumAccumulator
{
    private final boolean singlePrecision;
    private double[] sums = {};

    FloatSumAccumulator(DataType type)
    {
        this.singlePrecision = type == DataType.Primitive.FLOAT32;
    }

    @Override
    public void grow(int capacity)
    {
        sums = Arrays.copyOf(sums, capacity);
    }

    @Override
    public void add(int[] groups, RecordBatch arguments)
    {
        double[] totals = sums;
        long[] bits = doubleBits(arguments.column(0));
        for (int row = 0; row < groups.length; row++) {
            totals[groups[row]] += Double.longBitsToDouble(bits[row]);
        }
    }

    @Override
    public void add(int group, RecordBatch arguments)
    {
        double total = sums[group];
        for (long bits : doubleBits(arguments.column(0))) {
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
    public void addValue(int group, Scalar value)
    {
        long bits = ((Scalar.Narrow) value).value();
        sums[group] += singlePrecision ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }

    @Override
    public List<ColumnArray> exportState(int groupCount)
    {
        long[] bits = new long[groupCount];
        Arrays.setAll(bits, group -> Double.doubleToRawLongBits(sums[group]));
        return List.of(new LongArray(bits, null));
    }

    /// A partial sum is a double, which is added like any other value.
    @Override
    public void mergeState(int[] groups, RecordBatch state)
    {
        add(groups, state);
    }

    @Override
    public FlatArray results(int firstGroup, long[] rowCounts)
    {
        return toResultType(rowCounts.length, i -> sums[firstGroup + i]);
    }

    @Override
    public FlatArray averages(int firstGroup, long[] rowCounts)
    {
        return toResultType(rowCounts.length, i -> sums[firstGroup + i] / rowCounts[i]);
    }

    private FlatArray toResultType(int length, IntToDoubleFunction results)
    {
        long[] bits = new long[length];
        for (int i = 0; i < length; i++) {
            double result = results.applyAsDouble(i);
            bits[i] = singlePrecision ? Float.floatToRawIntBits((float) result) : Double.doubleToRawLongBits(result);
        }
        return IntegerArray.of(singlePrecision ? PhysicalType.INT : PhysicalType.LONG, bits, null);
    }

    @Override
    public long retainedBytes()
    {
        return sizeOf(sums);
    }
}
