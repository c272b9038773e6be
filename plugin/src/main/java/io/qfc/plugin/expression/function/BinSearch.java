package io.qfc.plugin.expression.function;

import com.google.common.collect.Comparators;
import com.google.common.primitives.ImmutableDoubleArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.ScanExpression;
import io.trino.spi.block.Block;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

import static io.trino.spi.type.DoubleType.DOUBLE;

/// `width_bucket` with a constant array of bins. The result is the number of bins that are at most the value.
///
/// @param bins finite, and in rising order
record BinSearch(ImmutableDoubleArray bins)
        implements MonotonicFunction
{
    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        if (!call.matches("width_bucket", 2)) {
            return Optional.empty();
        }
        return call.constant(1, Block.class)
                .flatMap(BinSearch::readBins)
                .flatMap(bins -> BoundFunction.of(new BinSearch(bins), call.arguments().getFirst()));
    }

    /// Empty for bins that the engine might refuse.
    private static Optional<ImmutableDoubleArray> readBins(Block block)
    {
        if (block.getPositionCount() == 0 || block.hasNull()) {
            return Optional.empty();
        }
        ImmutableDoubleArray bins = ImmutableDoubleArray.copyOf(IntStream.range(0, block.getPositionCount()).mapToDouble(position -> DOUBLE.getDouble(block, position)));
        return Optional.of(bins).filter(_ -> bins.stream().allMatch(Double::isFinite) && Comparators.isInOrder(bins.asList(), Double::compare));
    }

    @Override
    public DataType argumentType()
    {
        return DataType.Primitive.FLOAT64;
    }

    @Override
    public DataType resultType()
    {
        return DataType.Primitive.INT64;
    }

    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return !arguments.getFirst().mayHaveNaN();
    }

    @Override
    public FlatArray compute(FlatArray values)
    {
        long[] bits = ((LongArray) values).values();
        long[] buckets = new long[bits.length];
        for (int row = 0; row < buckets.length; row++) {
            buckets[row] = binsAtMost(Double.longBitsToDouble(bits[row]));
        }
        return new LongArray(buckets, null);
    }

    private int binsAtMost(double value)
    {
        int low = 0;
        int high = bins.length();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (bins.get(middle) <= value) {
                low = middle + 1;
            }
            else {
                high = middle;
            }
        }
        return low;
    }
}
