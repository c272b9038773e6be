package io.qfc.plugin.expression.function;

import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.List;

/// A function that gives the number of the bucket that a double is in.
interface Histogram
        extends UnaryFunction
{
    long bucketOf(double value);

    @Override
    default DataType resultType()
    {
        return DataType.Primitive.INT64;
    }

    @Override
    default boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return !arguments.getFirst().mayHaveNaN();
    }

    @Override
    default FlatArray compute(FlatArray values)
    {
        long[] bits = ((LongArray) values).values();
        long[] buckets = new long[bits.length];
        for (int row = 0; row < buckets.length; row++) {
            buckets[row] = bucketOf(Double.longBitsToDouble(bits[row]));
        }
        return new LongArray(buckets, null);
    }
}
