package io.qfc.plugin.expression.function;

import com.google.common.collect.Comparators;
import com.google.common.primitives.ImmutableDoubleArray;
import io.qfc.format.schema.DataType;
import io.qfc.plugin.plan.ScanExpression;
import io.trino.spi.block.Block;

import java.util.Optional;
import java.util.stream.IntStream;

import static io.trino.spi.type.DoubleType.DOUBLE;

/// `width_bucket` with a constant array of bins. The result is the number of bins that are at most the value.
///
/// @param bins finite, and in rising order
record BinSearch(ImmutableDoubleArray bins)
        implements Histogram, MonotonicFunction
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
    public long bucketOf(double value)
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
